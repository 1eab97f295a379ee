// The entry point of a scoring process.
import { constants, getPriority, setPriority } from "node:os";
import { Worker } from "node:worker_threads";
import workerpool from "workerpool";
import type { Progress } from "./pool";
import { TASKS } from "./tasks";

// Pages come first when the processors are short. At the lowest priority, sound documents would run out of time.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
// Ctrl-C reaches the whole group; the server ends this process once its work is handed back.
process.on("SIGINT", () => {});

// A task holds this thread for minutes, so another watches for the server's death, and for memory outside the heap.
const [parent, heapMegabytes] = process.argv.slice(2).map(Number) as [number, number];
const RUNTIME_MB = 256;
const mostBytes = (1.5 * heapMegabytes + RUNTIME_MB) * 2 ** 20;
const watchdog = `setInterval(() => {
  if (process.ppid !== ${parent} || process.memoryUsage.rss() > ${mostBytes}) process.kill(process.pid, "SIGKILL");
}, 250)`;
new Worker(watchdog, { eval: true }).unref();

const report: Progress = (done, total) => workerpool.workerEmit([done, total]);

workerpool.worker(
  Object.fromEntries(
    Object.entries(TASKS).map(([name, task]) => [
      name,
      (input: never, scratch: string) => {
        Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch });
        return (task as (input: never, report: Progress) => unknown)(input, report);
      },
    ]),
  ),
);
