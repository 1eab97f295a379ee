import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { retrier, retryAfterMs, Transient } from "./retry";

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  // Fake timers do not reach node:timers/promises.
  vi.spyOn(timers, "setTimeout").mockImplementation(
    (ms) => new Promise((done) => setTimeout(done, ms)),
  );
  syncBuiltinESMExports();
});

afterEach(() => {
  vi.useRealTimers().restoreAllMocks();
  syncBuiltinESMExports();
});

test.each([
  [{ "retry-after": "7" }, 7000],
  [{ "retry-after": "0" }, 0],
  [{ "retry-after": "Thu, 01 Jan 1970 00:00:30 GMT" }, 30_000],
  [{ "retry-after": "7", "retry-after-ms": "6500" }, 6500],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("reads the wait in %j", (headers, wait) => expect(retryAfterMs(headers)).toBe(wait));

test("a server's wait holds back the retry, and everyone else", async () => {
  const retry = retrier();
  const attempt = vi
    .fn(async () => Date.now())
    .mockRejectedValueOnce(new Transient("busy", 20_000));
  const first = retry(attempt);
  await vi.advanceTimersByTimeAsync(5000);
  const second = retry(attempt);
  await vi.runAllTimersAsync();
  expect([await first, await second]).toEqual([20_000, 20_000]);
});

test("backs off further each time, then gives up", async () => {
  const times: number[] = [];
  const outcome = retrier()(async () => {
    times.push(Date.now());
    throw new Transient("down");
  }).catch((error) => error.message);
  await vi.runAllTimersAsync();
  expect(await outcome).toBe("down");
  expect(times).toHaveLength(6);
  times
    .slice(1)
    .forEach((time, at) => expect(time - times[at]).toBeGreaterThanOrEqual(749 * 2 ** at));
});

test("does not sit out a daily quota", async () => {
  await expect(retrier()(() => Promise.reject(new Transient("quota", 3_600_000)))).rejects.toThrow(
    /60 minutes/,
  );
});
