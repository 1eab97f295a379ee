import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import yazl from "yazl";
import { withUnpacked } from "../formats/disk/archives";
import { readBenchmark } from "../formats/benchmark/read";
import { downloadListed, downloadSource, isRemoteSource, listSource, sizeOf } from "./download";

const SHA = "0123456789abcdef0123456789abcdef01234567";
const PDF = `%PDF-1.4 ${"page ".repeat(2000)}`;
const PDF_SHA256 = createHash("sha256").update(PDF).digest("hex");
const SIDECAR = JSON.stringify({ data_schema: { properties: { a: {} } }, expected_output: {} });

/** A loopback server. Each path has a list of answers, of which the last repeats. */
async function standIn() {
  const routes = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const answers = routes.get(decodeURIComponent(request.url.split("?")[0])) ?? [answer(404)];
    (answers.length > 1 ? answers.shift() : answers[0])(response, request);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    on: (path, ...answers) => routes.set(path, answers),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

const answer =
  (status, headers = {}, body?) =>
  (response) =>
    response.writeHead(status, headers).end(body);
const ok = (body, headers?) => answer(200, headers, body);
const redirect = (location) => answer(302, { location });
const cutOff = (body) => (response) =>
  response
    .writeHead(200, { "content-length": body.length })
    .write(body.slice(0, 100), () => response.destroy());

let service, storage, folder;
beforeEach(async () => {
  service = await standIn();
  storage = await standIn();
  folder = await mkdtemp(join(tmpdir(), "download-test-"));
  vi.stubEnv("HF_ENDPOINT", service.url);
  vi.stubEnv("GITHUB_API_URL", `${service.url}/`);
  vi.stubEnv("HF_TOKEN", "hf_test");
  vi.stubEnv("GITHUB_TOKEN", "github_test");
  vi.stubEnv("EXTRACTBENCH_DOWNLOAD_WAIT_SECONDS", "0");
});
afterEach(async () => {
  await Promise.all([service.close(), storage.close(), rm(folder, { recursive: true })]);
  vi.unstubAllEnvs();
});

async function contentsOf(source) {
  const files = await downloadSource(source, folder);
  return Object.fromEntries(
    await Promise.all(files.map(async ({ name, path }) => [name, await readFile(path, "utf8")])),
  );
}

async function expectRefusal(source, message, more = {}) {
  await expect(downloadSource(source, folder)).rejects.toMatchObject({
    name: "UserError",
    message: expect.stringMatching(message),
    ...more,
  });
  expect(await readdir(folder)).toEqual([]);
}

function expectTokenKept(token) {
  expect(new Set(service.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Bearer ${token}`]),
  );
  expect(new Set(storage.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([undefined]),
  );
}

describe("sources", () => {
  it("tells remote ones from paths", () => {
    expect(["hf:a/b", "github:a/b@v1", "./hf:a", "C:/data"].map(isRemoteSource)).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it.each(["hf:name", "hf:a/b/c", "github:../b", "github:a/b@", "github:a/b@../../x", "hf:a/b?x"])(
    "refuses %s",
    async (source) => {
      await expectRefusal(source, /is not a source/);
      expect(service.requests).toEqual([]);
    },
  );
});

describe("a Hugging Face dataset", () => {
  const SOURCE = "hf:acme/forms";
  const INFO = "/api/datasets/acme/forms/revision/HEAD";
  const TREE = `/api/datasets/acme/forms/tree/${SHA}`;
  const RESOLVE = `/datasets/acme/forms/resolve/${SHA}`;
  const sidecar = { type: "file", path: "g/[a] #1.test.json", size: SIDECAR.length };
  const pdf = {
    type: "file",
    path: "g/[a] #1.pdf",
    size: PDF.length,
    lfs: { oid: PDF_SHA256, size: PDF.length },
  };
  const EXPECTED = { [sidecar.path]: SIDECAR, [pdf.path]: PDF };
  const page = (entries, next?) =>
    ok(JSON.stringify(entries), next && { link: `<${next}>; rel="next"` });

  beforeEach(() => {
    service.on(INFO, ok(JSON.stringify({ sha: SHA })));
    const unread = [
      { type: "directory", path: "g", size: 0 },
      { type: "file", path: "all.parquet", size: 1e12 },
    ];
    service.on(TREE, page([...unread, sidecar], `${storage.url}/page-2`));
    storage.on("/page-2", page([pdf]));
    service.on(
      `${RESOLVE}/${sidecar.path}`,
      answer(307, { location: "/api/resolve-cache/sidecar" }),
    );
    service.on("/api/resolve-cache/sidecar", ok(SIDECAR));
    service.on(`${RESOLVE}/${pdf.path}`, redirect(`${storage.url}/blob`));
    storage.on("/blob", ok(PDF));
  });

  it("comes through pages and redirects as a benchmark, with the token kept to its own host", async () => {
    const progress = [];
    const files = await downloadSource(SOURCE, folder, (done, total) =>
      progress.push(`${done}/${total}`),
    );
    const { entries } = await withUnpacked(files, async (unpacked) => readBenchmark(unpacked));
    expect(entries).toMatchObject([{ id: "g/[a] #1", file: { size: PDF.length } }]);
    expect(progress).toEqual(["0/2", "1/2", "2/2"]);
    expect((await readdir(folder, { recursive: true })).join()).not.toContain("[a]");
    expectTokenKept("hf_test");
  });

  it("reads a named revision at its commit", async () => {
    service.on(INFO, answer(500));
    service.on(INFO.replace("HEAD", "refs/pr/1"), ok(JSON.stringify({ sha: SHA })));
    expect(await contentsOf(`${SOURCE}@refs/pr/1`)).toEqual(EXPECTED);
  });

  it("resumes a download that was cut off", async () => {
    storage.on("/blob", cutOff(PDF), (response, { headers }) => {
      const from = Number(/\d+/.exec(headers.range ?? "0")[0]);
      response
        .writeHead(206, { "content-range": `bytes ${from}-${PDF.length - 1}/${PDF.length}` })
        .end(PDF.slice(from));
    });
    expect(await contentsOf(SOURCE)).toEqual(EXPECTED);
    expect(storage.requests.at(-1).headers.range).toBe("bytes=100-");
  });

  it("states the size of chosen files first, and goes on in the folder of an earlier run", async () => {
    const listing = await listSource(SOURCE);
    const chosen = listing.files.filter(({ name }) => name.endsWith(".pdf"));
    expect(sizeOf(chosen)).toBe(PDF.length);
    storage.on("/blob", cutOff(PDF), answer(404));
    await expect(downloadListed({ ...listing, files: chosen }, folder)).rejects.toThrow();

    const range = { "content-range": `bytes 100-${PDF.length - 1}/${PDF.length}` };
    storage.on("/blob", answer(206, range, PDF.slice(100)), answer(404));
    await downloadListed({ ...listing, files: chosen }, folder);
    const [file] = await downloadListed({ ...listing, files: chosen }, folder);
    expect(await readFile(file.path, "utf8")).toBe(PDF);
    expect(service.requests.filter(({ url }) => url.includes("test.json"))).toEqual([]);
  });

  it("starts again where ranges are not served, and outlasts a short rate limit and a server fault", async () => {
    storage.on("/blob", cutOff(PDF), answer(503), ok(PDF));
    service.on(INFO, answer(429, { ratelimit: '"api";r=0;t=0' }), ok(JSON.stringify({ sha: SHA })));
    expect(await contentsOf(SOURCE)).toEqual(EXPECTED);
  });

  it("says how long a longer rate limit lasts", async () => {
    service.on(TREE, answer(429, { ratelimit: '"api";r=0;t=240' }));
    await expectRefusal(SOURCE, /rate limit.*240 seconds/, {
      code: "too_many",
      retryAfterSeconds: 240,
    });
  });

  it.each([
    [/cut off/, cutOff(PDF)],
    [/cut off after 5 of/, ok("%PDF-")],
    [/checksum/, ok(PDF.toUpperCase())],
    [/longer than/, ok(PDF + PDF)],
    [/redirects without end/, redirect("/blob")],
    [/not https/, redirect("data:text/plain,x")],
  ])("refuses a bad file: %s", async (message, bad) => {
    storage.on("/blob", bad);
    await expectRefusal(SOURCE, message);
  });

  it.each([
    [/has no hf:acme\/forms/, answer(401, { "x-error-code": "RepoNotFound" })],
    [/is gated/, answer(403, { "x-error-code": "GatedRepo" })],
    [/names a revision/, answer(404, { "x-error-code": "RevisionNotFound" })],
    [/refused HF_TOKEN/, answer(401)],
    [/Check HF_ENDPOINT/, ok("<html>Sign in to the network</html>")],
    [/cannot be reached/, (response) => response.destroy()],
  ])("names the cause: %s", async (message, refusal) => {
    service.on(INFO, refusal);
    await expectRefusal(SOURCE, message);
  });

  it("gives up on a server that says nothing", async () => {
    vi.stubEnv("EXTRACTBENCH_DOWNLOAD_TIMEOUT_SECONDS", "0.05");
    service.on(INFO, () => {});
    await expectRefusal(SOURCE, /nothing arrived/);
  });

  it("refuses a listing that climbs out, or never ends", async () => {
    storage.on("/page-2", page([{ ...pdf, path: "../../x.pdf" }]));
    await expectRefusal(SOURCE, /lists the path/);
    storage.on("/page-2", page([], `${storage.url}/page-2`));
    await expectRefusal(SOURCE, /in a circle/);
  });

  it.each([
    ["EXTRACTBENCH_MAX_UNPACKED_MB", "0.005"],
    ["EXTRACTBENCH_MAX_FILES", "1"],
  ])("keeps %s before any file is fetched", async (name, value) => {
    vi.stubEnv(name, value);
    await expectRefusal(SOURCE, new RegExp(name), { code: "too_large" });
    expect(service.requests.filter(({ url }) => url.includes("resolve"))).toEqual([]);
  });
});

describe("a GitHub repository", () => {
  const SOURCE = "github:acme/forms";
  const API = "/repos/acme/forms";
  const pointer = (size) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${PDF_SHA256}\nsize ${size}\n`;
  const EXPECTED = { "g/a.pdf": PDF, "g/a.test.json": SIDECAR };

  function archiveOf(pdf) {
    const zip = new yazl.ZipFile();
    for (const [name, text] of Object.entries({
      ...EXPECTED,
      "g/a.pdf": pdf,
      "README.md": "Forms",
    }))
      zip.addBuffer(Buffer.from(text), `acme-forms-${SHA.slice(0, 7)}/${name}`);
    zip.end();
    return buffer(zip.outputStream);
  }

  beforeEach(async () => {
    service.on(`${API}/commits/HEAD`, ok(SHA));
    service.on(`${API}/zipball/${SHA}`, redirect(`${storage.url}/archive`));
    storage.on("/archive", ok(await archiveOf(PDF)));
  });

  it("comes as one archive, without its enclosing folder, with the token kept to its own host", async () => {
    expect(await contentsOf(SOURCE)).toEqual(EXPECTED);
    expectTokenKept("github_test");
  });

  it("lists its files before it fetches the chosen ones", async () => {
    const tree = [
      { path: "g", type: "tree" },
      { path: "README.md", type: "blob", size: 5 },
    ];
    service.on(`${API}/git/trees/${SHA}`, ok(JSON.stringify({ tree })));
    service.on(`${API}/commits/${SHA}`, ok(SHA));
    const listing = await listSource(SOURCE);
    expect([listing.files, storage.requests]).toEqual([[{ name: "README.md", size: 5 }], []]);
    expect(await downloadListed(listing, folder)).toMatchObject([{ name: "README.md", size: 5 }]);
  });

  it("follows a rename, and downloads again an archive that was cut off", async () => {
    const archive = await archiveOf(PDF);
    service.on(
      `${API}/commits/release/1`,
      answer(301, { location: `${service.url}/repositories/7/commits/release/1` }),
    );
    service.on("/repositories/7/commits/release/1", ok(SHA));
    storage.on("/archive", cutOff(archive), ok(archive));
    expect(await contentsOf(`${SOURCE}@release/1`)).toEqual(EXPECTED);
  });

  it("replaces Git LFS pointers with their files", async () => {
    storage.on("/archive", ok(await archiveOf(pointer(PDF.length))));
    service.on(
      `${API}/contents/g/a.pdf`,
      ok(JSON.stringify({ download_url: `${storage.url}/media` })),
    );
    storage.on("/media", ok(PDF));
    expect(await contentsOf(SOURCE)).toEqual(EXPECTED);
    expectTokenKept("github_test");
  });

  it("counts the files behind pointers towards the limit", async () => {
    storage.on("/archive", ok(await archiveOf(pointer(1e12))));
    await expectRefusal(SOURCE, /EXTRACTBENCH_MAX_UNPACKED_MB/);
  });

  it("stops an archive of unstated length at the limit", async () => {
    vi.stubEnv("EXTRACTBENCH_MAX_UNPACKED_MB", "0.1");
    storage.on("/archive", (response) => response.write(Buffer.alloc(1 << 20)));
    await expectRefusal(SOURCE, /EXTRACTBENCH_MAX_UNPACKED_MB/);
  });

  it("refuses an archive that is no whole zip", async () => {
    storage.on("/archive", ok((await archiveOf(PDF)).subarray(0, 200)));
    await expectRefusal(SOURCE, /cannot be unpacked/);
  });

  it.each([
    [
      /rate limit.*set GITHUB_TOKEN/,
      answer(403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "9999999999" }),
    ],
    [/Try again in 90 seconds/, answer(403, { "retry-after": "90" })],
    [/if it is private, set GITHUB_TOKEN/, answer(404)],
    [/names a revision/, answer(422)],
    [/is empty/, answer(409)],
  ])("names the cause: %s", async (message, refusal) => {
    vi.stubEnv("GITHUB_TOKEN", "");
    service.on(`${API}/commits/HEAD`, refusal);
    await expectRefusal(SOURCE, message);
  });
});
