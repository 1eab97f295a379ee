// Writes a plan, whole or not at all. It decides nothing.
import { reviewersOf } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { noteCopy } from "../benchmarks/copies";
import { queueScoring, RESCORE_PRIORITY } from "../benchmarks/queue-scoring";
import { keepEarlierTable, replaceReported } from "../benchmarks/reported";
import { switchWhenReady } from "../benchmarks/switch-version";
import { recordTableUpdate } from "../benchmarks/table-updates";
import { newestVersion, touchBoard } from "../benchmarks/versions";
import { toStorable } from "../formats/parsing/text";
import { carriedTo } from "../gold/check";
import { slicesOf } from "../group-by";
import { SCORER_VERSION } from "../scoring";
import { db, newId, type Transaction } from "../store/client";
import { changesFormat, checkFormat } from "../store/formats";
import { ownPrefix } from "../store/keys";
import { activityOf } from "../truth/flags";
import { checkMayCreate } from "./admit";
import { benchmarkStamp, runsStamp } from "./basis";
import { listEffects } from "./effects";
import { eraseDocuments } from "./erase";
import type { Plan, PlannedVersion } from "./types";

type Bytes = Uint8Array<ArrayBuffer>;

/** Prisma compiles a statement on the thread that serves pages, and takes 0.3 ms for each row. */
const ROWS_A_STATEMENT = 50;

async function insert<Row>(table: { createMany(args: { data: Row[] }): unknown }, rows: Row[]) {
  for (const data of slicesOf(rows, ROWS_A_STATEMENT)) await table.createMany({ data });
}

async function stillHolds(tx: Transaction, { benchmark, basis }: Plan): Promise<boolean> {
  if (basis.benchmark !== (await benchmarkStamp(benchmark.slug, tx))) return false;
  if (basis.runs && basis.runs !== (await runsStamp(benchmark.id, tx))) return false;
  if (basis.copies && basis.copies.id !== (await newestVersion(basis.copies.benchmarkId, tx))?.id)
    return false;
  if (!basis.activity.size) return true;
  const activity = await activityOf(benchmark.id, tx);
  return [...basis.activity].every(([name, stamp]) => activity.get(name)?.stamp === stamp);
}

/** Returns false if another has taken its address meanwhile. */
async function create(tx: Transaction, actor: Viewer, { benchmark }: Plan): Promise<boolean> {
  const { id: benchmarkId, ownerId } = benchmark;
  if (ownerId) {
    await tx.$executeRaw`SELECT FROM "User" WHERE id = ${ownerId} FOR NO KEY UPDATE`;
    await checkMayCreate(actor, tx);
  }
  const data = { ...benchmark, labels: {}, waitingFields: [], createdAt: new Date() };
  const { count } = await tx.benchmark.createMany({ data, skipDuplicates: true });
  if (!count || !ownerId) return count > 0;

  await tx.membership.create({ data: { benchmarkId, userId: ownerId, role: "maintainer" } });
  await tx.chunk.updateMany({
    where: { changeId: benchmarkId, key: { startsWith: ownPrefix(benchmarkId) } },
    data: { changeId: null, benchmarkId },
  });
  return true;
}

async function carryCheck(
  tx: Transaction,
  benchmarkId: string,
  { from, to }: NonNullable<PlannedVersion["draws"]>,
) {
  const row = await tx.check.findUnique({ where: { benchmarkId } });
  if (!row) return;
  const state = checkFormat.pack(carriedTo(checkFormat.unpack(row.state), from, to));
  await tx.check.update({ where: { benchmarkId }, data: { state, turn: { increment: 1 } } });
}

/** Every run is queued to be scored against it. The board switches when all are done. */
async function addVersion(
  tx: Transaction,
  { benchmark }: Plan,
  planned: PlannedVersion,
  number: number,
) {
  const { id: benchmarkId, ownerId } = benchmark;
  const { written, removed, changes, readings, draws, ...version } = planned;
  await tx.version.updateMany({
    where: { benchmarkId, status: "pending" },
    data: { status: "skipped" },
  });
  const id = newId();
  await tx.version.createMany({
    data: {
      ...version,
      id,
      benchmarkId,
      number,
      status: "pending",
      scorer: SCORER_VERSION,
      changes: changesFormat.pack(changes),
    },
  });

  const replaced = [...removed, ...written.map(({ name }) => name)];
  await tx.document.updateMany({
    where: { benchmarkId, until: null, name: { in: replaced } },
    data: { until: number },
  });
  const documents = written.map((row) => ({
    ...row,
    benchmarkId,
    since: number,
    tags: row.tags.map(toStorable),
  }));
  await insert(tx.document, documents);
  if (readings)
    await tx.reading.updateMany({
      where: { upload: { benchmarkId }, context: readings.from },
      data: { context: readings.to },
    });

  if (draws) await carryCheck(tx, benchmarkId, draws);

  const runs = await tx.submission.findMany({ where: { benchmarkId }, select: { id: true } });
  // An account waits for its own benchmark's scores, and so they use its own turn.
  const priority = ownerId ? undefined : RESCORE_PRIORITY;
  for (const run of runs) await queueScoring(tx, run.id, id, { priority });
  await switchWhenReady(tx, benchmarkId);
}

async function writeFlags(tx: Transaction, actor: Viewer, plan: Plan, closedIn: number) {
  const benchmarkId = plan.benchmark.id;
  const { closed, overtaken, moved, added } = plan.flags;
  const gone = {
    benchmarkId,
    closedIn: null,
    OR: [{ id: { in: overtaken } }, { document: { in: plan.version?.removed ?? [] } }],
  };
  await tx.review.deleteMany({ where: { flag: gone } });
  await tx.flag.deleteMany({ where: { ...gone, source: { not: "report" } } });
  await tx.flag.updateMany({ where: gone, data: { closedIn } });

  // A decision that does not count now must not come back to a place that has moved or closed.
  const settled = [...closed, ...moved.map(({ id }) => id)];
  await tx.review.deleteMany({
    where: { flagId: { in: settled }, NOT: { reviewer: reviewersOf(benchmarkId) } },
  });
  await tx.flag.updateMany({ where: { id: { in: closed } }, data: { closedIn } });
  for (const { id, detail, reviews } of moved) {
    await tx.flag.updateMany({ where: { id }, data: { detail: detail as Bytes } });
    for (const { reviewerId, edits } of reviews)
      await tx.review.updateMany({
        where: { flagId: id, reviewerId },
        data: { edits: edits as Bytes },
      });
  }

  const fresh = added.map((flag) => ({ ...flag, id: newId() }));
  const flags = fresh.map(({ id, document, detail }) => ({
    id,
    benchmarkId,
    document,
    source: "correction",
    detail: detail as Bytes,
    closedIn,
  }));
  const reviews = fresh.map(({ id, edits }) => ({
    flagId: id,
    reviewerId: actor.account!.id,
    edits: edits as Bytes,
  }));
  await insert(tx.flag, flags);
  await insert(tx.review, reviews);
}

async function write(tx: Transaction, actor: Viewer, plan: Plan): Promise<number> {
  const { benchmark, details, version, lists, table, preview } = plan;
  const { id: benchmarkId, slug } = benchmark;
  const { name } = await tx.benchmark.update({ where: { id: benchmarkId }, data: details });
  if (table) {
    await recordTableUpdate(tx, benchmarkId, table);
    await keepEarlierTable(tx, benchmarkId);
    await replaceReported(tx, benchmarkId, table);
  }

  const source =
    plan.basis.copies &&
    (await tx.benchmark.findUniqueOrThrow({ where: { id: plan.basis.copies.benchmarkId } }));
  if (source) await noteCopy(tx, benchmarkId, source.id);

  const number = ((await newestVersion(benchmarkId, tx))?.number ?? 0) + Number(!!version);
  if (plan.erased.length) await eraseDocuments(tx, plan);
  if (version) await addVersion(tx, plan, version, number);
  await tx.questionList.deleteMany({ where: { benchmarkId, document: { in: [...lists.keys()] } } });
  const kept = [...lists].flatMap(([document, list]) =>
    list ? { benchmarkId, document, ...list } : [],
  );
  await insert(tx.questionList, kept);
  await writeFlags(tx, actor, plan, number);

  if (version || preview.effects.length) {
    const made = version ? `, version ${number}` : "";
    const action = listEffects(preview.effects) || "make a version";
    const from = source ? ` (${source.slug})` : "";
    await audit(actor, toStorable(action), `${name} (${slug})${made}: ${preview.title}${from}`, tx);
  }
  return number;
}

/**
 * Returns the number of the version that the benchmark then has, or undefined if the plan no longer
 * holds. `also` happens with it, or not at all.
 */
export function applyPlan(
  actor: Viewer,
  plan: Plan,
  also?: (tx: Transaction) => Promise<void>,
): Promise<number | undefined> {
  return db().$transaction(async (tx) => {
    const { id } = plan.benchmark;
    await tx.$executeRaw`SELECT FROM "Benchmark" WHERE id = ${id} FOR NO KEY UPDATE`;
    if (!(await stillHolds(tx, plan))) return undefined;
    if (plan.isNew && !(await create(tx, actor, plan))) return undefined;
    await touchBoard(tx, id);
    const number = await write(tx, actor, plan);
    await also?.(tx);
    return number;
  });
}
