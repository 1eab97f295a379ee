import { findBenchmark } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { compareSystems, correctValues, createBenchmark } from "../changes/requests";
import { listPath } from "../formats/disk/files";
import type { Json } from "../json/value";
import { db } from "../store/client";
import { readQueue } from "../truth/queue";
import type { ValueChanges } from "../truth/tasks/values";
import { readValues } from "../truth/values";
import { boardOf, finishJobs, type useServices } from "./services";
import { writeFiles } from "./write-files";

type Files = Parameters<typeof writeFiles>[1];

/** By document. */
type Answers = Record<string, Json>;

/** An account's benchmark, and what tests do with one. */
export async function ownBenchmark(
  services: ReturnType<typeof useServices>,
  maker: Viewer,
  files: Files,
  outputs: Record<string, Answers> = {},
) {
  const filesOf = (some: Files) => listPath(writeFiles(services.scratch(), some));
  const { slug } = await createBenchmark(maker, { name: "Mine" }, await filesOf(files), {
    automatic: true,
  });
  await finishJobs();
  const owner = await services.viewerOf(maker.account!.name);

  async function send(system: string, answers: Answers, details: object = {}, sender = owner) {
    const lines = Object.entries(answers).map(([id, output]) => JSON.stringify({ id, output }));
    await services.submit(sender, slug, { system, ...details }, lines.join("\n"));
    await finishJobs();
  }
  for (const [system, answers] of Object.entries(outputs)) await send(system, answers);

  return {
    slug,
    owner,
    filesOf,
    send,
    find: () => findBenchmark(owner, slug),
    queue: () => readQueue(owner, slug),
    async draft() {
      await compareSystems(owner, slug, { drafts: true });
      await finishJobs();
    },
    /** Proposes a correction, and returns the change's id. */
    async correct(document: string, changes: Partial<ValueChanges>) {
      const view = await readValues(owner, slug, { id: document, search: "", offset: 0 });
      const { contentKey } = view.document;
      return correctValues(owner, slug, [
        { document, contentKey, values: [], removed: [], ...changes },
      ]);
    },
    async scores(figure: "valueF1" | "costPerPage" | "criticalF1" = "valueF1") {
      await finishJobs();
      const { shown } = await boardOf(slug, {}, owner);
      return Object.fromEntries(shown.map((entry) => [entry.system, entry[figure]]));
    },
    async join(name: string, role: "member" | "reviewer") {
      const userId = (await services.user(name)).account!.id;
      const { id: benchmarkId } = await findBenchmark(owner, slug);
      await db().membership.create({ data: { benchmarkId, userId, role } });
      return services.viewerOf(name);
    },
  };
}
