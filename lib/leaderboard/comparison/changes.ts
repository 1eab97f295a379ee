import { notFound } from "../../accounts/access";
import { isUserError } from "../../errors";
import { ChangeTotals } from "../../evaluate/cell-changes";
import { readChunks, storedSizes } from "../../store/chunks";
import { cellKeysOf } from "../../store/results";
import { isExhausted } from "../../workers/pool";
import { resultsOf, type Run } from "../runs";
import type { Standings } from "../standings";
import { detailedRuns, sharedPositions } from "./documents";
import type { Comparison } from "./read-comparison";
import { runTask } from "./run-task";
import { sharedWork } from "./shared-work";

// Short tasks, so that other views get their turn between them. The bytes are compressed ones.
const BATCH_DOCUMENTS = 100;
const BATCH_BYTES = 1 << 20;
const MAX_FIELDS = 1000;

/** Where a run's answer to each document is stored. */
async function answersOf({ catalog }: Standings, run: Run, positions: number[]) {
  const keysOf = await cellKeysOf(run.scoringId);
  return resultsOf(run, positions).map(({ status, valueF1 }, at) => {
    const { prediction = "", trace } = keysOf(catalog.documents[positions[at]!]!);
    return { prediction, trace, isLate: status === "late", isPerfect: valueF1 === 1 };
  });
}

type StoredAt = Awaited<ReturnType<typeof answersOf>>[number];
type Item = { name: string; contentKey: string; before: StoredAt; after: StoredAt };

const keysOf = ({ contentKey, before, after }: Item) => [
  contentKey,
  ...[before, after].flatMap(({ prediction, trace }) => [prediction, trace]),
];

async function* batchesOf(items: Item[]): AsyncIterable<Item[]> {
  for (let first = 0; first < items.length; first += BATCH_DOCUMENTS) {
    const page = items.slice(first, first + BATCH_DOCUMENTS);
    const sizes = await storedSizes(page.flatMap(keysOf));
    let batch: Item[] = [];
    let bytes = 0;
    for (const item of page) {
      batch.push(item);
      bytes += keysOf(item).reduce((total, key) => total + (sizes.get(key) ?? 0), 0);
      if (bytes < BATCH_BYTES) continue;
      yield batch;
      batch = [];
      bytes = 0;
    }
    if (batch.length) yield batch;
  }
}

async function totalChanges(standings: Standings, before: Run, after: Run, positions: number[]) {
  const earlier = await answersOf(standings, before, positions);
  const later = await answersOf(standings, after, positions);
  const items = positions
    .map((position, at) => {
      const { name, contentKey } = standings.catalog.documents[position]!;
      return { name, contentKey, before: earlier[at]!, after: later[at]! };
    })
    .filter((item) => !item.before.isPerfect || !item.after.isPerfect);
  const totals = new ChangeTotals();
  for await (const batch of batchesOf(items)) {
    const stored = await readChunks(batch.flatMap(keysOf));
    const answerAt = ({ prediction, trace, isLate }: StoredAt) => {
      if (!stored.has(trace)) throw notFound("result");
      return { prediction: stored.get(prediction), trace: stored.get(trace)!, isLate };
    };
    const documents = batch.map((item) => ({
      content: stored.get(item.contentKey)!,
      before: answerAt(item.before),
      after: answerAt(item.after),
    }));
    const { rulebook } = standings.version!;
    const changes = await runTask("findChanges", { rulebook, documents }, { lane: "large" });
    batch.forEach(({ name }, at) => totals.add(name, changes[at]!));
  }
  const { fields, ...sums } = totals.result();
  return { ...sums, fields: fields.slice(0, MAX_FIELDS) };
}

/**
 * Which of two runs the other is measured against: of one system's, the pinned or else the earlier;
 * of two systems', the first.
 */
export function beforeAndAfter(comparison: Comparison) {
  const [first, second] = detailedRuns(comparison);
  if (!first || !second || comparison.contenders.length > 2) return undefined;
  const a = first.run.submission;
  const b = second.run.submission;
  const isOneSystem = a.systemId === b.systemId;
  const isReversed = isOneSystem && !a.pinned && (b.pinned || b.createdAt < a.createdAt);
  return { isOneSystem, before: isReversed ? second : first, after: isReversed ? first : second };
}

const shareChanges = sharedWork<Awaited<ReturnType<typeof totalChanges>> | null>("changes", 200);

/**
 * The cells fixed and broken between two runs, in the documents that both attempted. Null for any
 * other comparison, and where an earlier scorer's cells, or too many, cannot be laid out.
 */
export async function readChanges(comparison: Comparison) {
  const sides = beforeAndAfter(comparison);
  if (!sides) return null;
  const before = sides.before.run;
  const after = sides.after.run;
  const positions = sharedPositions(comparison);
  const dependsOn = [before.scoringId, after.scoringId, before.timeLimitSeconds, positions];
  const totals = await shareChanges(dependsOn, () =>
    totalChanges(comparison.standings, before, after, positions).catch((error: unknown) => {
      if (isExhausted(error) || (isUserError(error) && error.code === "conflict")) return null;
      throw error;
    }),
  );
  const ids = { before: before.submission.id, after: after.submission.id };
  return totals && { ...ids, documents: positions.length, ...totals };
}
