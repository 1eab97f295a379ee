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
