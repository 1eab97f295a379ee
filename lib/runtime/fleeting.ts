import { AsyncLocalStorage } from "node:async_hooks";
import { singleton } from "./singleton";

export interface Rendering {
  isFleeting: boolean;
  topics: Set<string>;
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
