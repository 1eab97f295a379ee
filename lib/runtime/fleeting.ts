import { AsyncLocalStorage } from "node:async_hooks";
import { cacheOf } from "./cache";
import { singleton } from "./singleton";

export interface Rendering {
  isFleeting: boolean;
  topics: Set<string>;
  /** From before it began. It changes with any write that a reader could see. */
  stamp: string;
}

const renderings = singleton("renderings", () => new AsyncLocalStorage<Rendering>());

export const withRendering = <T>(rendering: Rendering, work: () => T): T =>
  renderings.run(rendering, work);

/**
 * Says that the answer in hand depends on what has no stamp, such as a job's progress or a
 * rate limit, so that it is neither kept nor given to another reader.
 */
export function markFleeting(): void {
  const rendering = renderings.getStore();
  if (rendering) rendering.isFleeting = true;
}

/** Says that the answer in hand must be made again once any of these topics has changed. */
export function dependOn(...topics: string[]): void {
  const rendering = renderings.getStore();
  for (const topic of topics) rendering?.topics.add(topic);
}

const reads = cacheOf<unknown>("reads of renders", 500);

/**
 * Spares renders a small read that most of them make, for as long as nothing is written. The read
 * is skipped, so call `dependOn` outside it. Anything but a render reads afresh.
 */
export function untilNextWrite<T>(dependsOn: unknown[], read: () => Promise<T>): Promise<T> {
  const stamp = renderings.getStore()?.stamp;
  return stamp ? (reads([stamp, ...dependsOn], read) as Promise<T>) : read();
}
