import { constants, getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import workerpool from "workerpool";
import type { Progress, Task } from "./pool";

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
    if (process.memoryUsage.rss() > ${maxBytes}) process.kill(process.pid, "SIGABRT");
  }, 250)`;
  new Worker(watchdog, { eval: true }).unref();
}

const report: Progress = (done, total) => workerpool.workerEmit([done, total]);

/** Makes this process one of the pool's. */
export function serveTasks(tasks: Record<string, Task>): void {
  // Pages come first when the processors are short. At the lowest priority, sound documents would
  // run out of time.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  // Ctrl-C reaches the whole group; the server ends this process once its work is handed back.
  process.on("SIGINT", () => {});
  startWatchdog();

  const inScratch = (task: Task) => (input: never, scratch: string) => {
    Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch });
    return task(input, report);
  };
  const served = Object.entries(tasks).map(([name, task]) => [name, inScratch(task)]);
  workerpool.worker(Object.fromEntries(served));
}
