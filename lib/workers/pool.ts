import { releaseSingleton, singleton } from "../runtime/singleton";
import { currentCaller, type Caller } from "./caller";
import type { Progress } from "./child";
import { LaneProcesses } from "./lane";
import { scorerCount, scorerSeconds, spareCount } from "./limits";

export type { Progress } from "./child";
export { isExhausted, scorerCount } from "./limits";

/** Each lane has processes of its own, so that none waits behind another. */
const LANES = {
  scoring: () => new LaneProcesses(scorerCount(), spareCount()),
  /** Uploads, for which a request is waiting. */
  reading: () => new LaneProcesses(1, spareCount()),
  /** Small views. */
  pages: () => new LaneProcesses(1, Math.min(1, spareCount())),
  /** Exports and large views. */
  large: () => new LaneProcesses(1, Math.min(1, spareCount())),
};

export type Lane = keyof typeof LANES;

/** The account and the signal are by default those of the job or upload that runs the task. */
interface Options extends Caller {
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
    options: Options = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const caller = currentCaller();
    const { lane = "scoring", seconds = scorerSeconds(), onProgress } = options;
    const { account = caller.account ?? "", signal = caller.signal } = options;
    const processes = singleton(`${lane} processes`, LANES[lane]);
    const result = await processes.run(name, input, { account, seconds, signal, onProgress });
    return result as Awaited<ReturnType<Tasks[Name]>>;
  };
}

export async function closeWorkers(): Promise<void> {
  for (const lane of Object.keys(LANES))
    await releaseSingleton<LaneProcesses>(`${lane} processes`)?.close();
}
