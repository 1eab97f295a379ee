import pMap from "p-map";
import { OPERATOR } from "../../accounts/viewer";
import { copyDocuments } from "../../benchmarks/add-version";
import type { TruthPayload } from "../../benchmarks/queue-comparison";
import { rewriteDocument } from "../../benchmarks/rewrite-document";
import type { PreparedDocument } from "../../benchmarks/tasks/prepare-benchmark";
import { newestVersion, touchBoard, type VersionInfo } from "../../benchmarks/versions";
import { plural } from "../../display";
import { isUserError } from "../../errors";
import type { Handler, JobContext } from "../../jobs/handler";
import { seededRandom } from "../../random";
import { flagOf } from "../../review/flags";
import { planVersion } from "../../review/plan-version";
import { replaceFlags } from "../../review/replace-flags";
import { makePlannedVersion } from "../../review/revise";
import { readChunks } from "../../store/chunks";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import { predictionKeysOf } from "../../store/readings";
import { readingFor } from "../../submissions/read-upload";
import { makeVersion } from "../make-version";
import { runTask } from "../run-task";
import { rejectedRecords } from "./decisions";

export const MIN_SYSTEMS = 2;
const MAX_SYSTEMS = 15;
const SAMPLE_SIZE = 30;
const MAX_TRIES = 5;
// Every listed question is weighed in the web process, whenever the ranking is shown.
const QUESTIONS = { inAll: 30_000, mostADocument: 2000, leastADocument: 10 };

/** How many questions the next document may list, after `listed` in those before it. */
function roomForQuestions(listed: number): number {
  const { inAll, mostADocument, leastADocument } = QUESTIONS;
  return Math.max(leastADocument, Math.min(mostADocument, inAll - listed));
}

/** Each system counts as independent, whoever uploaded it. */
const systemsOf = (benchmarkId: string) =>
  db().submission.findMany({
    where: { benchmarkId, onBoard: true },
    include: { upload: true },
    orderBy: { createdAt: "desc" },
    take: MAX_SYSTEMS,
  });

/** Documents are drawn first, since each weighs the same in a score however many values it has. */
function sampleSizes(benchmarkId: string, documents: PreparedDocument[]): number[] {
  const random = seededRandom(benchmarkId);
  const sizes = documents.map(() => 0);
  for (let drawn = 0; drawn < SAMPLE_SIZE; drawn++) sizes[Math.floor(random() * sizes.length)]!++;
  return sizes;
}

async function compareAll(benchmark: Benchmark, after: VersionInfo, context: JobContext) {
  const systems = await systemsOf(benchmark.id);
  const runs = await pMap(
    systems,
    async ({ id, system, upload }) => ({
      id,
      name: system,
      keys: predictionKeysOf(await readingFor(upload, after)),
    }),
    { concurrency: 1 },
  );
  const documents = await copyDocuments(after);
  const rejected = await rejectedRecords(benchmark.id);
  const sizes = sampleSizes(benchmark.id, documents);
  const onProgress = context.step("Comparing the systems");
  let changed = 0;
  let listed = 0;
  const found = [];
  for (const [at, document] of documents.entries()) {
    context.signal.throwIfAborted();
    const { name, contentKey } = document;
    const stored = await readChunks([contentKey, ...runs.map(({ keys }) => keys.get(name) ?? "")]);
    const input = {
      content: stored.get(contentKey)!,
      rulebook: after.rulebook,
      runs: runs.map(({ keys, ...run }) => ({
        ...run,
        prediction: stored.get(keys.get(name) ?? ""),
      })),
      drafts: benchmark.drafts && runs.length >= MIN_SYSTEMS,
      rejected: rejected.get(name) ?? [],
      sampled: sizes[at]!,
      maxQuestions: roomForQuestions(listed),
    };
    const flags = await rewriteDocument(benchmark, document, async (target, store) => {
      const { draft, ...flags } = await runTask("compareSystems", { ...input, ...target });
      if (!draft || draft.row.contentKey === contentKey) return flags;
      await store(draft.values);
      Object.assign(document, draft.row);
      changed++;
      return flags;
    });
    found.push({ document, ...flags });
    listed += flags.questions.length;
    onProgress(at + 1, documents.length);
  }
  const note = `Drafted the ground truth of ${plural(changed, "document")}`;
  if (changed) await makeVersion(OPERATOR, benchmark, { after, documents, note, compares: false });
  return { systems, found, number: after.number + Number(changed > 0) };
}

/** Returns false if the systems or the version changed meanwhile, so that it must be done again. */
async function compare(benchmark: Benchmark, after: VersionInfo, context: JobContext) {
  const { systems, found, number } = await compareAll(benchmark, after, context);
  const version = (await newestVersion(benchmark.id))!;
  if (version.number !== number) return false;
  for (const { document, questions, sample } of found) {
    const { name, contentKey } = document;
    await replaceFlags(version, name, [
      ...questions.map(({ detail, stake }) => ({
        ...flagOf(version, "agreement", { ...detail, contentKey }),
        stake,
      })),
      ...sample.map((detail) => flagOf(version, "sample", { ...detail, contentKey })),
    ]);
  }
  await touchBoard(db(), benchmark.id);
  const idsOf = (runs: { id: string }[]) => runs.map(({ id }) => id).join();
  const isNewest = (await newestVersion(benchmark.id))?.id === version.id;
  return isNewest && idsOf(await systemsOf(benchmark.id)) === idsOf(systems);
}

async function update({ benchmarkId, compares }: TruthPayload, context: JobContext) {
  const benchmark = await db().benchmark.findUnique({ where: { id: benchmarkId } });
  const version = await newestVersion(benchmarkId);
  if (!benchmark?.ownerId || !version) return true;
  const partial = { versionId: version.id, stake: { path: ["isPartial"], equals: true } };
  const hasUnlisted = (await db().flag.count({ where: partial })) > 0;
  context.step("Taking in the decisions");
  const plan = await planVersion(version, { store: true });
  if (plan.revised.length) await makePlannedVersion(OPERATOR, benchmark, version, plan);
  if (!compares && !hasUnlisted) return true;
  return compare(benchmark, (await newestVersion(benchmarkId))!, context);
}

/** Takes the decisions into a version, and then drafts and finds disagreements afresh. */
export const truthJob: Handler<TruthPayload> = {
  async run(payload, context) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const isDone = await update(payload, context).catch((error: unknown) => {
        if (isUserError(error) && error.code === "conflict") return false;
        throw error;
      });
      if (isDone) return;
    }
    throw new Error("The benchmark kept changing while its systems were compared.");
  },
};
