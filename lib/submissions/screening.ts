// With public gold anyone can upload the answers, so the unlikely waits for an admin.
import { partition, roundScore } from "../accounts/hidden-answers";
import { circleOf } from "../accounts/teams/circles";
import { policyOf } from "../accounts/policy";
import { inOrder, inVersion } from "../benchmarks/versions";
import { axisOf } from "../formats/names/tags";
import { sum } from "../stats/sample";
import type { Transaction } from "../store/client";
import { allResults, unpackFigures } from "../store/figures";
import type { Benchmark, Submission } from "../store/generated/client";

const NEAR_PERFECT = 0.99;
// With fewer, an honest run is often perfect.
const MIN_FOR_A_PART = 3;
const COPY_SHARE = 0.9;
// With fewer, honest runs can be alike by chance.
const MIN_FOR_A_COPY = 2;

async function fingerprintsOf(tx: Transaction, id: string): Promise<number[]> {
  const upload = await tx.upload.findUniqueOrThrow({
    where: { id },
    select: { fingerprints: true },
  });
  return upload.fingerprints;
}

export async function recordTakedown(
  tx: Transaction,
  { id, benchmarkId, uploadId }: Submission,
): Promise<void> {
  const data = { submissionId: id, benchmarkId, fingerprints: await fingerprintsOf(tx, uploadId) };
  await tx.takedown.createMany({ data, skipDuplicates: true });
}

/** It is mostly a run that was taken down, or holds most of one. */
async function wasTakenDown(
  tx: Transaction,
  benchmarkId: string,
  fingerprints: number[],
): Promise<boolean> {
  const own = new Set(fingerprints);
  const takedowns = await tx.takedown.findMany({ where: { benchmarkId } });
  return takedowns.some((takedown) => {
    const same = takedown.fingerprints.filter((each) => own.has(each)).length;
    return same > 0 && same >= COPY_SHARE * Math.min(own.size, takedown.fingerprints.length);
  });
}

async function isCopy(tx: Transaction, submission: Submission, answered: number): Promise<boolean> {
  const { uploadId, benchmarkId, ownerId, createdAt } = submission;
  if (answered < MIN_FOR_A_COPY) return false;
  const circle = await circleOf(tx, ownerId!);
  const copies = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "Upload" u JOIN "Submission" s ON s."uploadId" = u.id, unnest(u.fingerprints) AS fingerprint
    WHERE s."benchmarkId" = ${benchmarkId} AND (s."ownerId" = ANY(${circle})) IS NOT TRUE AND s."createdAt" <= ${createdAt}
      AND fingerprint IN (SELECT unnest(fingerprints) FROM "Upload" WHERE id = ${uploadId})
    GROUP BY u.id HAVING count(*) >= ${Math.ceil(COPY_SHARE * answered)} LIMIT 1`;
  return copies.length > 0;
}

/**
 * It goes by figures as they are shown, so that a hold tells nothing finer about hidden answers.
 */
async function nearPerfectPart(
  tx: Transaction,
  benchmark: Benchmark,
  scoringId: string,
): Promise<string | undefined> {
  const { figures, version } = await tx.scoring.findUniqueOrThrow({
    where: { id: scoringId },
    select: { figures: true, version: { select: { benchmarkId: true, number: true } } },
  });
  const results = allResults(unpackFigures(figures!));
  const rows = await tx.document.findMany({
    where: { ...inVersion(version), hasGold: true },
    select: { name: true, hasGold: true, tags: true },
  });
  const tagged = inOrder(rows);
  const { showsDetail } = policyOf(benchmark);
  const documents = (showsDetail ? tagged : partition(tagged)).map(({ tags }, at) => ({
    tags,
    ...results[at]!,
  }));
  const isNearPerfect = (part: typeof documents, least = MIN_FOR_A_PART) =>
    part.length >= least &&
    roundScore(sum(part.map((each) => each.valueF1)) / part.length) >= NEAR_PERFECT;

  if (isNearPerfect(documents, 1)) return "Its score is near-perfect.";
  const counted = documents.filter(({ status }) => !showsDetail || status !== "missing");
  if (isNearPerfect(counted)) return "Its score is near-perfect on the documents that it answers.";
  const domains = new Set(
    counted.flatMap(({ tags }) => tags.filter((tag) => axisOf(tag) === "domain")),
  );
  const inDomain = (domain: string) => counted.filter(({ tags }) => tags.includes(domain));
  return [...domains].some((domain) => isNearPerfect(inDomain(domain)))
    ? "Its score is near-perfect in one domain."
    : undefined;
}

/** Why a run must wait for an admin before it is public, if it must. */
export async function reasonToHold(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
  scoringId: string,
): Promise<string | undefined> {
  const { ownerId, uploadId } = submission;
  if (!policyOf(benchmark).isContest) return undefined;
  if (!ownerId || (await tx.user.count({ where: { id: ownerId, isAdmin: true } })))
    return undefined;
  const fingerprints = await fingerprintsOf(tx, uploadId);
  if (await wasTakenDown(tx, benchmark.id, fingerprints))
    return "On the documents that both answer, it repeats a run that was taken down.";
  if (!benchmark.screened) return undefined;
  const nearPerfect = await nearPerfectPart(tx, benchmark, scoringId);
  if (nearPerfect) return nearPerfect;
  return (await isCopy(tx, submission, fingerprints.length))
    ? "Nearly all the answers that it gives are those of another account's submission."
    : undefined;
}
