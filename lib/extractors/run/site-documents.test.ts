import { expect, onTestFinished, test } from "vitest";
import { stubSettings } from "../testing/fixtures";
import { serveLoopback } from "../testing/stand-in";
import { siteDocuments } from "./site-documents";

const IDS = ["a/first", "a/no pdf", "b/Q&A #1+[2].v3", "b/last"];

/** A private board that lists two documents at a time, and rate-limits its second request. */
async function startSite(token: string) {
  stubSettings({ EXTRACTBENCH_TOKEN: token });
  let requests = 0;
  const site = await serveLoopback((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://site");
    const send = (status: number, body: object) =>
      void response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(body));
    if (request.headers.authorization !== "Bearer right")
      return send(404, { error: { message: "No such board." } });
    if (++requests === 2) return send(429, { error: { message: "Slow down." } });
    const id = searchParams.get("document");
    const offset = Number(searchParams.get("offset"));
    if (pathname === "/api/v1/benchmarks/mine/pdf") return void response.end(`PDF of ${id}`);
    if (pathname === "/api/v1/benchmarks/mine/file") return void response.end(`File of ${id}`);
    if (pathname === "/api/v1/benchmarks/mine/schema") return send(200, { title: id });
    if (pathname !== "/api/v1/benchmarks/mine/documents") return void response.end("<html>");
    const documents = IDS.slice(offset, offset + 2).map((id) => ({
      id,
      tags: [],
      pages: 3,
      hasPdf: id === IDS[0] || id === IDS[2],
      extension: id === IDS[3] ? "png" : undefined,
    }));
    send(200, { documents, nextOffset: offset ? null : 2 });
  });
  onTestFinished(site.close);
  return site.url;
}

test("lists a board page by page, and fetches a document by its odd id", async () => {
  const url = await startSite("right");
  const { documents, passedOver } = await siteDocuments(`${url}/benchmarks/mine/?tag=x`, {});
  expect([documents.map(({ id }) => id), [...passedOver]]).toEqual([
    [IDS[0], IDS[2], IDS[3]],
    [["the benchmark has no file", [IDS[1]]]],
  ]);
  const file = await documents[1].load();
  const { schema } = await documents[1].brief();
  expect([Buffer.from(file).toString(), schema]).toEqual([`PDF of ${IDS[2]}`, { title: IDS[2] }]);
  expect((await siteDocuments(`${url}/benchmarks/mine`, {}, 2)).documents).toHaveLength(2);
});

test("fetches an image, or says why it is passed over", async () => {
  const board = `${await startSite("right")}/benchmarks/mine`;
  const image = (await siteDocuments(board, {})).documents[2];
  expect([image.extension, `${Buffer.from(await image.load())}`]).toEqual([
    "png",
    "File of b/last",
  ]);
  const passesOver = (extension) => (extension === "png" ? "it is blind" : undefined);
  const { passedOver } = await siteDocuments(board, { passesOver });
  expect(passedOver.get("it is blind (.png)")).toEqual(["b/last"]);
});

test("says what is wrong with an address", async () => {
  const url = await startSite("");
  await expect(siteDocuments(`${url}/benchmarks/mine`, {})).rejects.toThrow(
    /No such board.*EXTRACTBENCH_TOKEN/s,
  );
  await expect(siteDocuments(url, {})).rejects.toThrow("/benchmarks/SLUG");
  stubSettings({ EXTRACTBENCH_TOKEN: "right" });
  await expect(siteDocuments(`${url}/benchmarks/other`, {})).rejects.toThrow(
    "no list of documents",
  );
});
