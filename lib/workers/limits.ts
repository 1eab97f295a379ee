import { availableParallelism } from "node:os";
import { isUserError } from "../errors";
import { numberSetting } from "../runtime/settings";

export const scorerCount = () =>
  Math.max(1, numberSetting("EXTRACTBENCH_SCORERS", Math.min(availableParallelism(), 4)));

/** How many more may run, each for an account that would otherwise have nothing running. */
export const spareCount = () => numberSetting("EXTRACTBENCH_SPARE_SCORERS", 2);

export const scorerMegabytes = () => numberSetting("EXTRACTBENCH_SCORER_MEMORY_MB", 3072);

export const scorerSeconds = () => numberSetting("EXTRACTBENCH_SCORER_SECONDS", 600);

/** The watchdog's last words. */
export const TOO_LARGE = "A task's process is past its limit of resident memory.";

/** What V8 prints as it ends a process whose heap is full, or that asks for too large an object. */
const HEAP_IS_FULL = /JavaScript heap out of memory|Fatal JavaScript (invalid size|out of memory)/;

/** An exit status cannot tell our limit from a crash or a kill, so the process's words do. */
export const tellsOfMemoryLimit = (stderr: string) =>
  stderr.includes(TOO_LARGE) || HEAP_IS_FULL.test(stderr);

/** These depend on the input alone, so trying again would not help. */
const PAST_ENGINE_LIMIT =
  /^(Maximum call stack size|Invalid (string|array|typed array) length|(Map|Set) maximum size|Cannot create a string longer)/;

export class Exhausted extends Error {
  override name = "Exhausted";
}

/**
 * The task ran out of time or memory. A process that was stopped, crashed or could not start says
 * nothing about its input.
 */
export function isExhausted(error: unknown): boolean {
  if (!(error instanceof Error) || isUserError(error)) return false;
  return error.name === "Exhausted" || PAST_ENGINE_LIMIT.test(error.message);
}
