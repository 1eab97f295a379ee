import { constants, getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import type { Call, Progress, Reply } from "./child";
import { TOO_LARGE } from "./limits";
import type { Task } from "./pool";

const RUNTIME_MB = 256;

/**
 * A task holds this thread for minutes, so another watches for the server's death, and for memory
 * outside the heap.
 */
function startWatchdog(): void {
  const [parent, heapMegabytes] = process.argv.slice(2).map(Number) as [number, number];
  const maxBytes = (1.5 * heapMegabytes + RUNTIME_MB) * 2 ** 20;
  const watchdog = `setInterval(() => {
    if (process.ppid !== ${parent}) process.kill(process.pid, "SIGKILL");
    if (process.memoryUsage.rss() <= ${maxBytes}) return;
    require("node:fs").writeSync(2, ${JSON.stringify(`${TOO_LARGE}\n`)});
    process.kill(process.pid, "SIGKILL");
  }, 250)`;
  new Worker(watchdog, { eval: true }).unref();
}

const send = (reply: Reply) => void process.send!(reply);

const report: Progress = (done, total) => send({ type: "progress", done, total });

function fieldsOf(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { ...error, name: error.name, message: error.message, stack: error.stack };
}

/** Makes this process one of the pool's. */
export function serveTasks(tasks: Record<string, Task>): void {
  // Pages come first when the processors are short. At the lowest priority, sound documents would
  // run out of time.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  // Ctrl-C reaches the whole group; the server ends this process once its work is handed back.
  process.on("SIGINT", () => {});
  startWatchdog();

  process.on("message", async ({ name, input, scratch }: Call) => {
    Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch });
    send({ type: "started" });
    try {
      send({ type: "result", result: await tasks[name]!(input as never, report) });
    } catch (error) {
      send({ type: "error", fields: fieldsOf(error) });
    }
  });
}
