import { AsyncLocalStorage } from "node:async_hooks";
import { singleton } from "./singleton";

export interface Rendering {
  isFleeting: boolean;
}

const renderings = singleton("renderings", () => new AsyncLocalStorage<Rendering>());

export const withRendering = <T>(rendering: Rendering, work: () => T): T =>
  renderings.run(rendering, work);

/**
 * Says that the answer in hand depends on more than the site's stamp, such as a job's progress or a
 * rate limit, so that it is neither kept nor given to another visitor.
 */
export function markFleeting(): void {
  const rendering = renderings.getStore();
  if (rendering) rendering.isFleeting = true;
}
