import type { Viewer } from "../accounts/viewer";
import { acceptChange } from "../changes/propose";
import { readChange } from "../changes/read";
import type { Preview } from "../changes/types";
import { UserError } from "../errors";
import { awaitJob } from "../jobs/queue";
import { decide, type Decision } from "../truth/decide";
import { readQueue, type ShownQuestion } from "../truth/queue";
import type { QueueName } from "../truth/tasks/questions";
import { finishJobs } from "./jobs";

/** A change once its job has ended. One that failed throws its error. */
export async function planned(viewer: Viewer, proposed: string | Promise<string>) {
  const id = await proposed;
  await awaitJob(id);
  const change = await readChange(viewer, id);
  if (change.error) throw new UserError("conflict", change.error);
  return change;
}

/** Accepts a change as it is planned, and waits for all that follows. Returns what was shown. */
export async function applied(viewer: Viewer, proposed: string | Promise<string>, input?: object) {
  const { id, stamp, preview } = await planned(viewer, proposed);
  if (stamp) await acceptChange(viewer, id, stamp, input);
  const { status } = await planned(viewer, id);
  if (status !== "applied") throw new Error(`The change is ${status}.`);
  await finishJobs();
  return preview as Preview;
}

/** Every question of some queues, in every document. */
export async function questionsIn(viewer: Viewer, slug: string, ...queues: QueueName[]) {
  const all = new Map<string, ShownQuestion>();
  for (const queue of queues)
    for (const { name } of (await readQueue(viewer, slug, { queue })).documents)
      for (const question of (await readQueue(viewer, slug, { queue, document: name })).questions)
        all.set(`${name} ${question.key}`, question);
  return [...all.values()];
}

/** Without an answer, it withdraws the decision. */
export function answerTo(
  viewer: Viewer,
  slug: string,
  { document, key, stamp }: ShownQuestion,
  answer?: Decision["answer"],
  more: Partial<Decision> = {},
) {
  return decide(viewer, slug, { document, keys: [key], stamp, answer, ...more });
}
