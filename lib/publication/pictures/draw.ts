import { limitRate } from "../../accounts/rate-limits";
import { readSiteProfile } from "../../accounts/site-profile";
import type { Viewer } from "../../accounts/viewer";
import { cacheOf } from "../../runtime/cache";
import { taskRunner } from "../../workers/pool";
import type * as tasks from "./tasks";
import type { Picture } from "./types";

const runTask = taskRunner<typeof tasks>();

const drawn = cacheOf<Uint8Array>("link pictures", {
  maxSize: 4 << 20,
  sizeOf: ({ length }) => length,
});

/** A PNG, kept by what it says. Another process draws it, and addresses take turns there. */
export async function pngOf(viewer: Viewer, picture: Picture): Promise<Uint8Array> {
  const content = { ...picture, siteName: (await readSiteProfile()).name };
  if (!drawn.has([content])) await limitRate("new pictures", viewer);
  return drawn([content], () => runTask("drawPicture", content, { lane: "large" }));
}
