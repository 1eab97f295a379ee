import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { serveLoopback } from "../extractors/testing/stand-in";
import { newDatabase } from "../testing/database";
import { invoicePredictions, writeInvoices } from "../testing/fixtures";
import { apiOf, cli, startSite, tryCli, type Site } from "../testing/site";
import { until } from "../testing/until";

const MB = 1 << 20;
const PATH = "/api/v1/benchmarks/invoices/submissions";
const LINES = invoicePredictions({ seed: "limits", accuracy: 0.7 });
let site: Site;
let token = "";
let folder = "";
let scratch = "";

beforeAll(async () => {
  const database = await newDatabase();
  mkdirSync((scratch = join((folder = database.folder), "scratch")));
  site = await startSite({
    ...database.env,
    TMPDIR: scratch,
    EXTRACTBENCH_LOG: "info",
    EXTRACTBENCH_MAX_UPLOAD_MB: "2",
    EXTRACTBENCH_MAX_UNPACKED_MB: "4",
  });
  await cli(database.env, "import", writeInvoices(join(folder, "invoices")), "--slug", "invoices");
  token = await cli(database.env, "token", "--email", "ada@example.com");
  return () => site.stop().then(database.remove);
});

function formOf(content: string | Buffer, name = "p.jsonl", system = "S") {
  const part = (disposition: string) =>
    `--edge\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n`;
  const start = `${part('name="system"')}${system}\r\n${part(`name="file"; filename="${name}"`)}`;
  return Buffer.concat(
    [start, content, "\r\n--edge--\r\n"].map((each) => Buffer.from(each as string)),
  );
}

/** One deflated file, whose size the archive may lie about. */
function zipOf(name: string, content: Buffer, size = content.length) {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const packed = deflateRawSync(content);
  const about = Buffer.concat([
    Buffer.of(20, 0, 0, 0, 8, 0),
    words(0, crc32(content), packed.length, size, name.length),
  ]);
  const entry = Buffer.concat([words(0x04034b50), about, Buffer.from(name), packed]);
  const index = Buffer.concat([
    words(0x02014b50),
    Buffer.of(20, 0),
    about,
    Buffer.alloc(14),
    Buffer.from(name),
  ]);
  return Buffer.concat([
    entry,
    index,
    words(0x06054b50, 0, 0x10001, index.length, entry.length),
    Buffer.alloc(2),
  ]);
}

interface Sent {
  body: Buffer;
  path?: string;
  bearer?: string;
  chunked?: boolean;
}
const headersOf = (bearer = token) => ({
  authorization: `Bearer ${bearer}`,
  "content-type": "multipart/form-data; boundary=edge",
});

async function byFetch({ body, path = PATH, bearer, chunked }: Sent) {
  const blob = new Blob([body as BlobPart]);
  const init = {
    method: "POST",
    headers: headersOf(bearer),
    body: chunked ? blob.stream() : blob,
    duplex: "half",
  };
  const response = await fetch(site.url + path, init);
  return { status: response.status, ...(await response.json()) };
}

function openRequest({ body, path = PATH, bearer, chunked }: Sent) {
  const length = chunked ? { "transfer-encoding": "chunked" } : { "content-length": body.length };
  const headers = Object.entries({
    host: "site",
    connection: "close",
    ...headersOf(bearer),
    ...length,
  });
  const socket = connect(Number(new URL(site.url).port), "127.0.0.1").on("error", () => {});
  socket.write(
    `POST ${path} HTTP/1.1\r\n${headers.map((each) => `${each.join(": ")}\r\n`).join("")}\r\n`,
  );
  return socket;
}

/** As Python's clients do: nothing is read until everything has been sent. */
async function bySendingFirst(sent: Sent) {
  const socket = openRequest(sent);
  const parts = sent.chunked
    ? [`${sent.body.length.toString(16)}\r\n`, sent.body, "\r\n0\r\n\r\n"]
    : [sent.body];
  for (const part of parts)
    await new Promise((resolve, reject) =>
      socket.write(part, (error) => (error ? reject(error) : resolve(0))),
    );
  const answer = await text(socket);
  return { status: Number(answer.split(" ")[1]), ...JSON.parse(/\{.*\}/.exec(answer)![0]) };
}

const refusal = (status: number, message: RegExp) => ({
  status,
  error: { code: expect.any(String), message: expect.stringMatching(message) },
});

describe.each(Object.entries({ byFetch, bySendingFirst }))(
  "the refusal of a large body arrives, %s",
  (_, send) => {
    const filler = Buffer.alloc(40 * MB, " ");
    const body = formOf(filler);
    test.each<[string, Sent, number, RegExp]>([
      ["with a length", { body }, 413, /2 MB an upload/],
      ["without a length", { body, chunked: true }, 413, /2 MB an upload/],
      ["with a bad token", { body, bearer: "wrong" }, 401, /token/],
      ["to a wrong slug", { body, path: PATH.replace("invoices", "absent") }, 404, /benchmark/],
      ["to a route that takes no uploads", { body, path: "/signin" }, 413, /1 MB/],
      [
        "with a climbing name",
        { body: formOf(filler, "../p.jsonl"), chunked: true },
        400,
        /climbs/,
      ],
    ])("%s", async (_, sent, status, message) =>
      expect(await send(sent)).toEqual(refusal(status, message)),
    );
  },
);

const lineOf = (output: string) => `{"id":"invoice-0","output":${output}}`;

test.each<[string, Buffer, number, RegExp]>([
  ["a gzip bomb", formOf(gzipSync(Buffer.alloc(64 * MB)), "p.jsonl.gz"), 413, /4 MB unpacked/],
  ["a zip bomb", formOf(zipOf("p.jsonl", Buffer.alloc(64 * MB)), "p.zip"), 413, /4 MB unpacked/],
  [
    "a zip that lies about its size",
    formOf(zipOf("p.jsonl", Buffer.alloc(64 * MB), 9), "p.zip"),
    422,
    /p\.zip/,
  ],
  [
    "a climbing path in a zip",
    formOf(zipOf("../p.jsonl", Buffer.from(LINES)), "p.zip"),
    422,
    /\.\.\/p\.jsonl/,
  ],
  ["deep nesting", formOf(lineOf("[".repeat(200_000) + "]".repeat(200_000))), 413, /64 levels/],
  ["a form that is cut off", formOf(LINES).subarray(0, -20), 400, /not a whole multipart form/],
  ["an empty body", Buffer.alloc(0), 400, /multipart/],
])("%s is refused, and leaves nothing on disk", async (_, body, status, message) => {
  expect(await byFetch({ body })).toEqual(refusal(status, message));
  expect(readdirSync(scratch)).toEqual([]);
});

test("NUL and lone surrogates are scored in an output, and never a fault of the site elsewhere", async () => {
  const odd = String.raw`a\u0000b\ud800`;
  const lines = `${lineOf(`{"vendor":"${odd}","${odd}":1,"total":1000}`)}\n{"id":"${odd}","error":"${odd}"}`;
  const { id } = await byFetch({ body: formOf(lines) });
  const api = apiOf(site.url, token);
  const { status, documents } = await api.result(id);
  expect(status).toBe("scored");
  expect(
    documents.find((each: { id: string }) => each.id === "shipping/invoice-0").cells.correct,
  ).toBe(1);
  expect(await (await api.call(`/submissions/${id}/cells.csv`)).text()).toContain("invoice-0");

  const statuses = [
    await byFetch({ body: formOf(LINES, "p.jsonl", "a\0b") }),
    await byFetch({ body: formOf(LINES), path: PATH.replace("invoices", "a%00b") }),
    await api.call("/submissions/a%00b"),
    await api.call("/compare?ids=a%00b,c"),
    await api.call("/benchmarks/invoices/leaderboard?tag=a%00b"),
    await api.call(`/submissions/${id}`, {
      method: "PATCH",
      body: `{"notes":"${odd}","system":"${odd}"}`,
    }),
  ].map((each) => each.status);
  expect(
    statuses.filter((each) => each >= 500),
    `${statuses}`,
  ).toEqual([]);
});

test("a client that hangs up midway leaves nothing behind", async () => {
  const body = formOf(Buffer.alloc(MB, " "));
  await until("earlier work has ended", () => !readdirSync(scratch).length);
  const socket = openRequest({ body });
  socket.write(body.subarray(0, MB / 2));
  await until(
    "the file is being written",
    () => readdirSync(scratch, { recursive: true }).length > 1,
  );
  socket.destroy();
  await until("the file is removed", () => !readdirSync(scratch).length);
  expect((await fetch(`${site.url}/api/health`)).status).toBe(200);
});

describe("extractbench submit", () => {
  function submit(flags: string[], { lines = LINES, bearer = token, url = site.url } = {}) {
    const file = join(folder, "submitted.jsonl");
    writeFileSync(file, lines);
    return tryCli(
      { EXTRACTBENCH_TOKEN: bearer },
      "submit",
      file,
      "--url",
      url,
      "--benchmark",
      "invoices",
      ...flags,
    );
  }

  test("publishes, and prints the figures that `score` gives", async () => {
    const { status, stdout } = await submit([
      "--system",
      "From CI",
      "--publish",
      "--json",
      "--min-f1",
      "0.5",
    ]);
    const local = await cli(
      {},
      "score",
      join(folder, "invoices"),
      join(folder, "submitted.jsonl"),
      "--json",
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      visibility: "public",
      documents: JSON.parse(local).documents,
    });
  });

  test.each<[string, string[], object, number, RegExp]>([
    ["a low score", ["--min-f1", "0.99"], {}, 1, /below --min-f1/],
    ["a bad token", [], { bearer: "wrong" }, 1, /token/],
    [
      "an oversized upload",
      [],
      { lines: " ".repeat(20 * MB) },
      1,
      /^[^\n]*2 MB an upload[^\n]*\n$/,
    ],
    ["predictions that match nothing", [], { lines: '{"id":"x","output":{}}' }, 1, /document/],
    ["no token", [], { bearer: "" }, 2, /EXTRACTBENCH_TOKEN/],
    ["a percentage for a fraction", ["--min-f1", "90"], {}, 2, /fraction/],
  ])("ends with a status and a reason for %s", async (_, flags, options, status, message) => {
    expect(await submit(["--system", "S", ...flags], options)).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
  });

  test("makes one submission when the first answer breaks off", async () => {
    let posts = 0;
    const proxy = await serveLoopback(async (request, response) => {
      const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
      const { method, headers } = request;
      const answer = await fetch(site.url + request.url, {
        method,
        headers: headers as HeadersInit,
        body,
      });
      response.writeHead(answer.status);
      if (body && !posts++) response.write("{", () => response.destroy());
      else response.end(await answer.text());
    });
    onTestFinished(proxy.close);
    expect((await submit(["--system", "Retried"], { url: proxy.url })).status).toBe(0);
    const { submissions } = await apiOf(site.url, token).json("/submissions");
    expect(posts).toBe(2);
    expect(
      submissions.filter(({ system }: { system: string }) => system === "Retried"),
    ).toHaveLength(1);
  });
});

test("an upload under way when the site is told to stop is still acknowledged", async () => {
  const body = formOf(LINES, "p.jsonl", "Last");
  await until("earlier work has ended", () => !readdirSync(scratch).length);
  const socket = openRequest({ body });
  socket.write(body.subarray(0, 500));
  await until(
    "the file is being written",
    () => readdirSync(scratch, { recursive: true }).length > 1,
  );
  const stopped = site.stop();
  await until("the site is stopping", () => site.output().includes('"stopping"'));
  socket.write(body.subarray(500));
  expect(String((await once(socket, "data"))[0])).toMatch(/^HTTP\/1.1 202/);
  expect(await stopped).toBe(0);
});
