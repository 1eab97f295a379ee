import { UserError } from "../errors";
import { benchmarkDigest } from "../formats/benchmark/read";
import { toStorable } from "../formats/text";
import type { Change } from "../gold/changes";
import { SCORER_VERSION, signatureOf, type RulebookName } from "../scoring";
import { readChunks } from "../store/chunks";
import { db, newId, type Transaction } from "../store/client";
import { packJson } from "../store/packing";
import { carryReview, planCarry, type Carried } from "./carry-review";
import { queueScoring, RESCORE_PRIORITY } from "./queue-scoring";
import { runTask } from "./run-task";
import { retryHeldBack, switchWhenReady } from "./switch-version";
import type { PreparedDocument } from "./tasks/prepare-benchmark";
import { documentsOf, newestVersion, touchBoard, type VersionInfo } from "./versions";

const MAX_CHANGES = 2000;

export interface NewVersion {
  /** In id order, with their chunks already stored. */
  documents: PreparedDocument[];
  rulebook: RulebookName;
  judge: string | null;
  /** As in the version before, unless it is given. */
  timeLimitSeconds?: number | null;
  note: string;
  changes: Change[];
  carried: Carried;
  /** The version that it was made from, which must still be the newest. */
  after: VersionInfo | null;
}

/** The documents of a version, as the start of another. */
export async function copyDocuments(version: VersionInfo): Promise<PreparedDocument[]> {
  const findings = await db().document.findMany({
    where: { versionId: version.id },
    select: { name: true, findings: true },
  });
  const byName = new Map(findings.map((each) => [each.name, each.findings]));
  return (await documentsOf(version)).map(({ position, ...row }) => ({
    ...row,
    hasGold: position !== null,
    findings: byName.get(row.name)!,
  }));
}

export async function changesSince(
  version: VersionInfo | null,
  documents: PreparedDocument[],
): Promise<Change[]> {
  if (!version) return [];
  const byName = (list: { name: string; contentKey: string }[]) =>
    new Map(list.map((each) => [each.name, each.contentKey]));
  const before = byName(await documentsOf(version));
  const after = byName(documents);
  const changes: Change[] = [];
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const old = before.get(name) ?? "";
    const fresh = after.get(name) ?? "";
    if (old === fresh) continue;
    if (changes.length >= MAX_CHANGES) {
      changes.push({ document: name, path: "", kind: "more" });
      continue;
    }
    const stored = await readChunks([old, fresh]);
    changes.push(
      ...(await runTask("compareGold", { before: stored.get(old), after: stored.get(fresh) }))
        .changes,
    );
  }
  return changes;
}

/**
 * Makes a version, and queues every submission to be scored against it. The board switches when all
 * are done.
 */
export async function addVersion(
  tx: Transaction,
  benchmarkId: string,
  version: NewVersion,
): Promise<number> {
  const { documents, rulebook, judge, note, changes, carried, after } = version;
  const { timeLimitSeconds = after?.timeLimitSeconds } = version;
  const { ownerId } = await touchBoard(tx, benchmarkId);
  if ((await newestVersion(benchmarkId, tx))?.id !== after?.id) {
    throw new UserError(
      "conflict",
      "Another version of this benchmark was made meanwhile. Try again.",
    );
  }
  await tx.version.updateMany({
    where: { benchmarkId, status: "pending" },
    data: { status: "skipped" },
  });
  const scored = documents.filter((document) => document.hasGold);
  const signature = signatureOf({
    rulebook,
    judge,
    timeLimitSeconds,
    benchmark: benchmarkDigest(scored.map(({ name, digest }) => ({ id: name, digest }))),
  });
  const versionId = newId();
  const number = (after?.number ?? 0) + 1;
  await tx.version.create({
    data: {
      id: versionId,
      benchmarkId,
      number,
      status: "pending",
      rulebook,
      judge,
      scorer: SCORER_VERSION,
      timeLimitSeconds,
      signature,
      note: toStorable(note),
      changes: packJson(changes),
    },
  });
  let position = 0;
  await tx.document.createMany({
    data: documents.map(({ hasGold, tags, ...row }) => ({
      ...row,
      versionId,
      tags: tags.map(toStorable),
      position: hasGold ? position++ : null,
    })),
  });
  if (after) await carryReview(tx, after.id, versionId, carried);
  const submissions = await tx.submission.findMany({
    where: { benchmarkId },
    select: { id: true },
  });
  // An account waits for its own benchmark's scores, and so they use its own turn.
  const priority = ownerId ? undefined : RESCORE_PRIORITY;
  for (const { id } of submissions) await queueScoring(tx, id, versionId, { priority });
  await switchWhenReady(tx, benchmarkId);
  return number;
}

/** A new version with the same documents, scored another way. */
export async function repeatVersion(
  after: VersionInfo,
  judge: string | null,
  note: string,
): Promise<void> {
  const documents = await copyDocuments(after);
  const carried = await planCarry(after, documents);
  await db().$transaction((tx) =>
    addVersion(tx, after.benchmarkId, {
      documents,
      rulebook: after.rulebook,
      judge,
      note,
      changes: [],
      carried,
      after,
    }),
  );
}

/**
 * After an upgrade that changes scores, every board is scored again. A start also retries what
 * holds a version back, since a setting may have been mended.
 */
export async function followScorerVersion(): Promise<void> {
  for (const { id } of await db().benchmark.findMany({ select: { id: true } })) {
    const newest = await newestVersion(id);
    if (newest?.status === "pending" && newest.scorer === SCORER_VERSION) await retryHeldBack(id);
    if (!newest || Number(newest.scorer) >= Number(SCORER_VERSION)) continue;
    await repeatVersion(newest, newest.judge, `Scorer version ${SCORER_VERSION}`).catch(
      (error: UserError) => {
        // Another process that started at the same moment has done it.
        if (error.code !== "conflict") throw error;
      },
    );
  }
}
