import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { newNonce } from "../headers";
import { Answers } from "./answers";
import { Body, withNonce } from "./body";
import { kindOfRead } from "./kinds";

const pageWith = (nonce) =>
  Array.from(
    { length: 60 },
    (_, at) => `<script nonce="${nonce}">${`zażółć ${at % 7} `.repeat(at * 9)}</script>`,
  ).join("");

test.each([
  ["a page", pageWith],
  ["nonces at both ends and side by side", (nonce) => `${nonce}${nonce}a${nonce}`],
  ["no nonce", () => "plain"],
  ["nothing", () => ""],
])("%s comes back whole with each reader's nonce", async (_, make) => {
  const first = newNonce();
  const body = new Body(Buffer.from(make(first)), first);
  for (const nonce of [newNonce(), newNonce()]) {
    expect(body.plain(nonce).toString()).toBe(make(nonce));
    expect(gunzipSync(await body.gzipped(nonce)).toString()).toBe(make(nonce));
  }
});

test("the gaps cost little compression", async () => {
  const nonce = newNonce();
  const gzipped = await new Body(Buffer.from(pageWith(nonce)), nonce).gzipped(newNonce());
  expect(gzipped.length).toBeLessThan(gzipSync(pageWith(nonce)).length + 60 * 60);
});

test.each([1, 7, 24, 1000])("a nonce is replaced in chunks of %i bytes", async (size) => {
  const from = "AbAbCdEfGhIjKlMnOpQrSw==";
  const to = newNonce();
  const bytes = Buffer.from(`é Ab${from}${from} AbA`);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  expect(await text(withNonce(Readable.from(chunks), from, to))).toBe(`é Ab${to}${to} AbA`);
});

test.each([
  ["/benchmarks/a?tag=x.zip", {}, "shared"],
  ["/api/v1/submissions/a/badge.svg", { cookie: "theme=dark" }, "shared"],
  ["/", { cookie: "a=b; __Secure-next-auth.session-token.0=c" }, "own"],
  ["/api/v1/benchmarks", { authorization: "bearer x" }, "own"],
  ["/reset?token=a", {}, "own"],
  ["/api/auth/csrf", {}, "own"],
  ["/api/v1/submissions/a/cells%2Ecsv", {}, "own"],
  ["/api/v1/benchmarks/a/files/schemas.jsonl", {}, "own"],
  ["/api/v1/benchmarks/a/pdf?document=a", {}, "own"],
  ["/api/health", {}, undefined],
])("%s with %o is a read of kind %s", (url, headers, kind) => {
  expect(kindOfRead({ method: "GET", url, headers })).toBe(kind);
});

function sourceOf({ mayKeep = true } = {}) {
  const site = { stamp: "1" };
  const render = vi.fn(async () => {
    const seen = site.stamp;
    await new Promise(setImmediate);
    return { body: new Body(Buffer.from(seen), "-"), etag: mayKeep ? seen : undefined };
  });
  const takeTurn = vi.fn(async () => () => {});
  return { site, key: "/", stamp: async () => site.stamp, takeTurn, render };
}

test("identical requests share one render, and later ones wait for no turn", async () => {
  const answers = new Answers();
  const source = sourceOf();
  await Promise.all([1, 2, 3].map(() => answers.get(source)));
  source.takeTurn.mockClear();
  await answers.get(source);
  expect(source.render).toHaveBeenCalledOnce();
  expect(source.takeTurn).not.toHaveBeenCalled();
});

test("a render that began before a change is not given to a request made after it", async () => {
  const answers = new Answers();
  const source = sourceOf();
  const before = answers.get(source);
  while (!source.render.mock.calls.length) await Promise.resolve();
  source.site.stamp = "2";
  expect([(await answers.get(source)).etag, (await before).etag]).toEqual(["2", "1"]);
});

test("an answer that may not be kept goes to its own request alone", async () => {
  const answers = new Answers();
  const source = sourceOf({ mayKeep: false });
  const given = await Promise.all([1, 2, 3].map(() => answers.get(source)));
  expect(new Set(given).size).toBe(3);
});
