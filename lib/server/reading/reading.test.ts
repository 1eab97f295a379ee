import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { newNonce } from "../headers";
import { Answers } from "./answers";
import { Body, withoutNonce } from "./body";
import { kindOfRead } from "./kinds";

const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

test("a kept page's policy names its own inline scripts, and no other", () => {
  const nonce = newNonce();
  const own = (text) => `<script nonce="${nonce}">${text}</script>`;
  const page = [
    `<script src="/a.js" nonce="${nonce}"></script><style nonce="${nonce}">p{}</style>`,
    own(`self.__next_f.push("zażółć")`),
    own(`self.__next_f.push("${nonce}")`),
    `<script>steal()</script><script nonce="guessed">steal()</script>`,
  ];
  const { bytes, policy } = withoutNonce(Buffer.from(page.join("")), nonce, true);
  const joined = 'self.__next_f.push("zażółć");self.__next_f.push("")';
  expect(bytes.toString()).toContain(`>${joined}</script>`);
  expect(bytes.toString()).not.toContain(nonce);
  expect(policy).toContain(`script-src 'self' ${hashOf(joined)} 'wasm-unsafe-eval';`);
  expect(policy).toContain(`style-src 'self' ${hashOf("p{}")};`);
});

test("a page with too many scripts for a header is not kept", () => {
  const scripts = Array.from({ length: 50 }, (_, at) => `<script nonce="n0nce">${at}</script>`);
  expect(withoutNonce(Buffer.from(scripts.join("")), "n0nce", true)).toBeUndefined();
});

test.each([
  ["/benchmarks/a?tag=x.zip", {}, "shared"],
  ["/api/v1/submissions/a/badge.svg", { cookie: "theme=dark" }, "shared"],
  ["/", { cookie: "a=b; __Secure-next-auth.session-token.0=c" }, "session"],
  ["/benchmarks/a/manage", { cookie: "next-auth.session-token=c" }, "own"],
  ["/api/v1/benchmarks", { cookie: "next-auth.session-token=c" }, "own"],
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
  const stamps = { board: "1", other: "1" };
  const render = vi.fn(async () => {
    const bytes = Buffer.from(stamps.board);
    await new Promise(setImmediate);
    return { bytes, keepable: mayKeep && { body: new Body(bytes), topics: ["board"] } };
  });
  const takeTurn = vi.fn(async () => () => {});
  const lastStamps = () => new Map(Object.entries(stamps));
  return { now: stamps, key: "/", stamps: async () => lastStamps(), lastStamps, takeTurn, render };
}

test("identical requests share one render, and later ones wait for no turn, whatever else changes", async () => {
  const answers = new Answers();
  const source = sourceOf();
  await Promise.all([1, 2, 3].map(() => answers.get(source)));
  source.takeTurn.mockClear();
  source.now.other = "2";
  await answers.get(source);
  expect(source.render).toHaveBeenCalledOnce();
  expect(source.takeTurn).not.toHaveBeenCalled();
});

test("a render that began before a change is not given to a request made after it", async () => {
  const answers = new Answers();
  const source = sourceOf();
  const before = answers.get(source);
  while (!source.render.mock.calls.length) await Promise.resolve();
  source.now.board = "2";
  const given = await Promise.all([answers.get(source), before]);
  expect(given.map(({ body }) => String(body.bytes))).toEqual(["2", "1"]);
});

test("an answer that may not be kept goes to its own request alone", async () => {
  const answers = new Answers();
  const source = sourceOf({ mayKeep: false });
  const given = await Promise.all([1, 2, 3].map(() => answers.get(source)));
  expect(new Set(given).size).toBe(3);
});
