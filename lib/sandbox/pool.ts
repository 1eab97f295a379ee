import { availableParallelism } from "node:os";
import workerpool from "workerpool";
import { isUserError } from "../errors";
import { packagePath } from "../package-root";
import { numberSetting } from "../settings";
import { releaseShared, shared } from "../shared";
import type { Tasks } from "./tasks";

/** Pages have a process of their own, so that they never wait behind scoring. */
export type Lane = "scoring" | "pages";

export const scorerCount = () =>
  Math.max(1, numberSetting("EXTRACTBENCH_SCORERS", Math.min(availableParallelism(), 4)));

function poolOf(lane: Lane) {
  return shared(`${lane} processes`, () =>
    // Processes, because a thread that runs out of memory inside JSON.parse takes the whole server with it.
    workerpool.pool(packagePath("dist", "sandbox.js"), {
      workerType: "process",
      maxWorkers: lane === "scoring" ? scorerCount() : 1,
      forkOpts: {
        serialization: "advanced",
        execArgv: [`--max-old-space-size=${numberSetting("EXTRACTBENCH_SCORER_MEMORY_MB", 3072)}`],
      },
    }),
  );
}

/** The task's process ran out of time or memory, or died. */
export function isExhausted(error: unknown): boolean {
  return error instanceof Error && !isUserError(error) && /terminated|timed out/i.test(error.message);
}

export type Progress = (done: number, total: number) => void;

interface Options {
  lane?: Lane;
  seconds?: number;
  onProgress?: Progress;
}

/** Runs heavy work on untrusted input in another process, under limits of time and memory. */
export async function inSandbox<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  { lane = "scoring", seconds = numberSetting("EXTRACTBENCH_SCORER_SECONDS", 600), onProgress }: Options = {},
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const on = ([done, total]: [number, number]) => onProgress?.(done, total);
  return (await poolOf(lane)
    .exec(name, [input], { on })
    .timeout(seconds * 1000)) as Awaited<ReturnType<Tasks[Name]>>;
}

export async function closeSandbox(): Promise<void> {
  for (const lane of ["scoring", "pages"]) await releaseShared<workerpool.Pool>(`${lane} processes`)?.terminate(true);
}
