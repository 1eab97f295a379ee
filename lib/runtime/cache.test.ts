import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { cacheOf } from "./cache";

test("shares a value until its revision is passed, and forgets a failure", async () => {
  const cached = cacheOf("revisions", 10);
  const make = vi.fn(async () => make.mock.calls.length);
  const ask = (id, revision) => cached([id], make, revision);
  expect(
    await Promise.all([ask("a", 2), ask("a", 2), ask("a", 1), ask("b", 2), ask("a", 3)]),
  ).toEqual([1, 1, 1, 2, 3]);
  await expect(cached(["c"], () => Promise.reject(new Error("once")))).rejects.toThrow("once");
  expect(await ask("c")).toBe(4);
});

test("makes room by the values' own sizes", async () => {
  const cached = cacheOf("sizes", { maxSize: 100, sizeOf: (text) => text.length });
  for (const id of ["a", "b", "c"]) await cached([id], async () => id.repeat(40));
  expect(["a", "b", "c"].map((id) => cached.has([id]))).toEqual([false, true, true]);
});

test("a kept value does not keep the request that made it", async () => {
  setFlagsFromString("--expose-gc");
  const cached = cacheOf("requests", 10);
  const requests = new AsyncLocalStorage();
  const ask = async (request) => {
    await requests.run(request, () => cached(["a"], async () => 1));
    return new WeakRef(request);
  };
  const request = await ask({});
  await setImmediate();
  runInNewContext("gc")();
  expect(request.deref()).toBeUndefined();
  expect(await cached(["a"], async () => 2)).toBe(1);
});
