import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { fileResponse } from "./endpoint";

test.each([0, 1, 3])("a download that is dropped after %i chunks ends its source", async (read) => {
  const ended = vi.fn();
  async function* endless() {
    try {
      for (;;) yield "x".repeat(1 << 16);
    } finally {
      ended();
    }
  }
  const reader = fileResponse(endless(), "text/csv").body.getReader();
  await setImmediate();
  for (let chunk = 0; chunk <= read; chunk++)
    expect((await reader.read()).value).toBeInstanceOf(Uint8Array);
  await reader.cancel();
  await vi.waitFor(() => expect(ended).toHaveBeenCalledOnce());
});
