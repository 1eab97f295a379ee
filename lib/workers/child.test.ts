import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { withScratch } from "../formats/disk/files";
import { Child } from "./child";
import { isExhausted } from "./limits";

/** The error of a process that does `deed` as its task. */
function errorOf(deed, options = {}) {
  vi.stubEnv("EXTRACTBENCH_SCORER_MEMORY_MB", "20");
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return withScratch(async (scratch) => {
    const script = join(scratch, "task.cjs");
    const task = `() => process.send({ type: "started" }, () => { ${deed} })`;
    writeFileSync(script, `process.on("message", ${task})`);
    const child = new Child(script);
    const error = await child
      .run({ name: "", input: null, scratch }, { seconds: 60, onStart() {}, ...options })
      .catch((error) => error);
    expect(child.isAlive).toBe(false);
    return error;
  }).finally(() => vi.restoreAllMocks().unstubAllEnvs());
}

test("our own limits exhaust a task", async () => {
  expect(isExhausted(await errorOf("for (;;);", { seconds: 0.01 }))).toBe(true);
  expect(isExhausted(await errorOf("for (const all = []; ; ) all.push({ all });"))).toBe(true);
});

test.each(["SIGKILL", "SIGTERM", "SIGABRT", "SIGTRAP"])("%s is no limit of ours", async (name) => {
  const error = await errorOf(`process.kill(process.pid, "${name}")`);
  expect(error.message).toContain(name);
  expect(isExhausted(error)).toBe(false);
});

test("a task that nobody wants is ended, busy as it is", async () => {
  const wanted = new AbortController();
  const options = { signal: wanted.signal, onStart: () => wanted.abort(new Error("deleted")) };
  expect((await errorOf("for (;;);", options)).message).toBe("deleted");
});
