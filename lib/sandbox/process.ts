// The entry point of a scoring process.
import { constants, setPriority } from "node:os";
import workerpool from "workerpool";
import type { Progress } from "./pool";
import { TASKS } from "./tasks";

// Pages come first when the processors are short.
setPriority(constants.priority.PRIORITY_LOW);
// Ctrl-C reaches the whole group; the server ends this process once its work is handed back.
process.on("SIGINT", () => {});

const report: Progress = (done, total) => workerpool.workerEmit([done, total]);

workerpool.worker(
  Object.fromEntries(
    Object.entries(TASKS).map(([name, task]) => [
      name,
      (input: never) => (task as (input: never, report: Progress) => unknown)(input, report),
    ]),
  ),
);
