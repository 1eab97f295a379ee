import { availableParallelism } from "node:os";
import workerpool from "workerpool";
import { isUserError } from "../errors";
import { withScratch } from "../formats/files";
import { packagePath } from "../package-root";
import { numberSetting } from "../settings";
import { releaseSingleton, singleton } from "../singleton";

/**
 * Each lane has processes of its own, so that none waits behind another: `pages` is for small
 * views, and `large` for exports and large views.
 */
const LANES = ["scoring", "pages", "large"] as const;
export type Lane = (typeof LANES)[number];

export const scorerCount = () =>
  Math.max(1, numberSetting("EXTRACTBENCH_SCORERS", Math.min(availableParallelism(), 4)));

const scorerMegabytes = () => numberSetting("EXTRACTBENCH_SCORER_MEMORY_MB", 3072);

const scorerSeconds = () => numberSetting("EXTRACTBENCH_SCORER_SECONDS", 600);

function poolOf(lane: Lane) {
  return singleton(`${lane} processes`, () =>
    // Processes, because a thread that runs out of memory inside JSON.parse takes the whole server
    // with it.
    workerpool.pool(packagePath("dist", "tasks.js"), {
      workerType: "process",
      maxWorkers: lane === "scoring" ? scorerCount() : 1,
      forkArgs: [String(process.pid), String(scorerMegabytes())],
      forkOpts: {
        serialization: "advanced",
        execArgv: [`--max-old-space-size=${scorerMegabytes()}`],
      },
    }),
  );
}

/**
 * How V8 ends a process whose heap is full, and the watchdog one that is too large. A kill from
 * outside is no limit of ours.
 */
const OUT_OF_MEMORY =
  /^Workerpool Worker terminated[^]*(exitCode: `134`|signalCode: `SIG(ABRT|TRAP)`)/;
const PAST_ENGINE_LIMIT =
  /^(Maximum call stack size|Invalid (string|array|typed array) length|Array buffer allocation|(Map|Set) maximum size|Cannot create a string longer)/;

/**
 * The task ran out of time or memory. A process that was stopped, or could not start, says nothing
 * about its input.
 */
export function isExhausted(error: unknown): boolean {
  if (!(error instanceof Error) || isUserError(error)) return false;
  return (
    error.name === "TimeoutError" ||
    OUT_OF_MEMORY.test(error.message) ||
    PAST_ENGINE_LIMIT.test(error.message)
  );
}

export type Progress = (done: number, total: number) => void;

interface Options {
  lane?: Lane;
  seconds?: number;
  onProgress?: Progress;
}

export type Task = (input: never, report: Progress) => unknown;

/**
 * The way to run a feature's tasks: heavy work on untrusted input, in another process, under limits
 * of time and memory. It takes only their types, so that the caller's bundle does not hold their
 * code.
 */
export function taskRunner<Tasks extends Record<string, Task>>() {
  return async function runTask<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    { lane = "scoring", seconds = scorerSeconds(), onProgress }: Options = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const on = ([done, total]: [number, number]) => onProgress?.(done, total);
    // The task's temporary files are removed from here, because a process that is killed cannot
    // remove its own.
    return (await withScratch(async (scratch) =>
      poolOf(lane)
        .exec(name, [input, scratch], { on })
        .timeout(seconds * 1000),
    )) as Awaited<ReturnType<Tasks[Name]>>;
  };
}

export async function closeWorkers(): Promise<void> {
  for (const lane of LANES)
    await releaseSingleton<workerpool.Pool>(`${lane} processes`)?.terminate(true);
}
