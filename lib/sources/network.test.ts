import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { stubSettings } from "../extractors/testing/fixtures";
import { Client } from "./client";
import { neverArrived, send } from "./network";

/** A proxy that refuses every tunnel. Its own port also serves as the target. */
async function startProxy() {
  const tunnels = [];
  const server = createServer((_, response) => response.end("direct"));
  server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  stubSettings({ https_proxy: "", HTTPS_PROXY: `http://${host}`, no_proxy: "", NO_PROXY: "" });
  return { host, tunnels };
}

test("https goes through HTTPS_PROXY, unless NO_PROXY names the host", async () => {
  const { host, tunnels } = await startProxy();
  expect(neverArrived(await send(`https://${host}/`).catch((error) => error))).toBe(true);
  expect(await (await send(`http://${host}/`)).text()).toBe("direct");
  stubSettings({ NO_PROXY: "127.0.0.1" });
  await expect(send(`https://${host}/`)).rejects.toThrow();
  expect(tunnels).toEqual([host]);
});

test("downloads use it too", async () => {
  const { host, tunnels } = await startProxy();
  const client = new Client({ name: "Hub", base: `https://${host}`, tokenSetting: "NO_TOKEN" });
  await expect(client.get("/file", {}, async () => {})).rejects.toThrow("cannot be reached");
  expect(tunnels).toEqual([host]);
});

test("a proxy's address that is none is named, but not repeated", async () => {
  const { host } = await startProxy();
  stubSettings({ HTTPS_PROXY: `socks5://ann:secret@${host}` });
  await expect(send(`https://${host}/`)).rejects.toThrow(/^HTTPS_PROXY must look like [^@]*$/);
});
