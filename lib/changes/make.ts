// Changes that their caller waits for: a command's, an install's and the site's own.
import { requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import type { SourceFile } from "../formats/disk/files";
import type { JobContext } from "../jobs/handler";
import { applyPlan } from "./apply";
import { planChange } from "./plan";
import type { ChangeRequest } from "./types";

interface Options {
  files?: SourceFile[];
  step?: JobContext["step"];
}

function askedBy(actor: Viewer, slug: string, request: ChangeRequest, options: Options) {
  const { files = [], step = () => () => {} } = options;
  return { slug, request, by: requireAccount(actor), files: async () => files, step };
}

/** What a change would do. */
export async function previewChange(
  actor: Viewer,
  slug: string,
  request: ChangeRequest,
  options: Options = {},
) {
  return (await planChange({ ...askedBy(actor, slug, request, options), isShown: true })).preview;
}

/** Plans a change and applies it, again for as long as something else gets in between. */
export async function makeChange(
  actor: Viewer,
  slug: string,
  request: ChangeRequest,
  options: Options = {},
) {
  for (;;) {
    const plan = await planChange({ ...askedBy(actor, slug, request, options), isShown: false });
    const number = await applyPlan(actor, plan);
    if (number !== undefined) return { ...plan, number, benchmarkId: plan.benchmark.id };
  }
}
