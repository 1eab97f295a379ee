import type { z } from "zod";
import {
  can,
  notFound,
  ownedSubmissions,
  requireAccount,
  visibleBenchmarks,
} from "../accounts/access";
import { audit } from "../accounts/audit";
import { policyOf } from "../accounts/policy";
import { hashSecret } from "../accounts/secrets";
import { hasSeenAnswers } from "../accounts/teams/circles";
import { chooseTeam, lockTeamAs } from "../accounts/teams/find";
import { senderOf, type Viewer } from "../accounts/viewer";
import { queueScoring } from "../benchmarks/queue-scoring";
import { ensureSystem } from "../benchmarks/systems";
import { lockBoard, openVersionsOf } from "../benchmarks/versions";
import { UserError } from "../errors";
import { readInput } from "../input";
import { db, newId, type Transaction } from "../store/client";
import type { Prisma, Submission } from "../store/generated/client";
import { continueRun } from "./continue-run";
import { STAYS_PRIVATE, submissionSchema } from "./details";
import { checkName } from "./names";
import { checkQuota, recordAttempt } from "./quota";
import { checkNewRepeat } from "./repeats";

const RETRY_WINDOW_MS = 10 * 60_000;

/** A run that the site made itself. Its id was given out when it began. */
interface RunHere {
  id: string;
  /** Happens with the submission, or not at all. */
  also(tx: Transaction): Promise<void>;
}

type Details = Omit<z.output<typeof submissionSchema>, "publish" | "team" | "keepEarlier">;

/** Selects the earlier submissions of which a request would only be a retry. */
function retriesOf(
  request: Pick<Submission, "ownerId" | "requestKey">,
  details: Details,
  publish: boolean,
  hasKey: boolean,
): Prisma.SubmissionWhereInput[] {
  if (hasKey) return [request];
  if (details.repeatGroup) return [];
  const withdrawn = { visibility: "private", publishOnceDone: false, publishNote: null } as const;
  return [
    {
      ...request,
      createdAt: { gt: new Date(Date.now() - RETRY_WINDOW_MS) },
      scorings: { none: { status: "failed" } },
      // One that has since been edited or withdrawn is not what this request asks for.
      ...details,
      ...(publish && { NOT: withdrawn }),
    },
  ];
}

/**
 * Turns an upload into a submission, written in one transaction with its job. A request that
 * repeats an earlier one returns that one's submission: by its idempotency key, or without one, by
 * being the same in every way within ten minutes. Repeats are meant to be the same, so they need a key.
 */
export async function createSubmission(
  viewer: Viewer,
  uploadId: string,
  input: unknown,
  idempotencyKey?: string,
  runHere?: RunHere,
) {
  const account = requireAccount(viewer);
  const { publish, team: wanted, keepEarlier, ...details } = readInput(submissionSchema, input);
  const upload = await db().upload.findFirst({
    where: {
      id: uploadId,
      OR: [{ ownerId: account.id || null }, { submission: ownedSubmissions(viewer) }],
      complete: true,
      benchmark: visibleBenchmarks(viewer),
    },
    select: { digest: true, benchmark: true, combines: true },
  });
  if (!upload) throw notFound("upload");
  const { benchmark, digest } = upload;
  const isVote = upload.combines > 0;
  if (isVote) Object.assign(details, { sharesAnswers: false, repeatGroup: "" });
  const benchmarkId = benchmark.id;
  const teamId = chooseTeam(account, benchmark, wanted);
  const ownerId = teamId ?? (account.id || null);
  const requestKey = hashSecret(JSON.stringify(idempotencyKey || [digest, details, publish]));

  // Its receipt vouches for every answer and every cost, so it takes over none.
  const { costs, keepAnswers } =
    runHere || isVote ? {} : await continueRun(benchmark, uploadId, details, keepEarlier);
  return db().$transaction(async (tx) => {
    if (teamId) {
      const team = await lockTeamAs(tx, teamId, senderOf(account).id, "member");
      details.organisation ||= team.name;
    }
    // One at a time on a benchmark, so that neither the quota nor a new version can be raced.
    await lockBoard(tx, benchmarkId);
    const retries = retriesOf({ ownerId, requestKey }, details, publish, !!idempotencyKey);
    const earlier = await tx.submission.findFirst({
      where: { benchmarkId, OR: [{ uploadId }, ...retries] },
      select: {
        id: true,
        uploadId: true,
        upload: { select: { digest: true } },
        scorings: { select: { id: true } },
      },
    });
    if (earlier && ownerId && earlier.upload.digest !== digest)
      throw new UserError(
        "conflict",
        "This Idempotency-Key was already used for other predictions.",
      );
    if (earlier)
      return {
        id: earlier.id,
        jobId: earlier.scorings[0]!.id,
        isEarlier: earlier.uploadId !== uploadId,
      };

    await checkQuota(viewer, benchmark, tx, teamId);
    const system = await ensureSystem(tx, { ownerId, name: details.system });
    await checkName(tx, benchmark, system, { mayReplace: can.maintain(viewer, benchmark) });
    const { repeatGroup = "" } = details;
    const publishOnceDone = !isVote && (publish || !policyOf(benchmark).isContest);
    await checkNewRepeat(tx, { benchmarkId, systemId: system.id, repeatGroup }, publishOnceDone);
    const sawAnswers = await hasSeenAnswers(tx, teamId ?? account.id, benchmarkId);
    // An upload goes with its owner's account, and takes its run along.
    if (teamId) await tx.upload.updateMany({ where: { id: uploadId }, data: { ownerId } });
    await keepAnswers?.(tx);
    const id = runHere?.id ?? newId();
    await tx.submission.create({
      data: {
        id,
        benchmarkId,
        ownerId,
        uploadId,
        systemId: system.id,
        sawAnswers,
        isRunHere: !!runHere,
        organisation: system.organisation,
        category: system.kind,
        link: system.link,
        requestKey,
        // On an account's own benchmark, a run is there for its members as soon as it is scored.
        publishOnceDone,
        ...details,
        ...costs,
        ...(isVote && {
          combines: new Array(upload.combines).fill(""),
          publishNote: STAYS_PRIVATE,
        }),
      },
    });
    await runHere?.also(tx);
    if (!policyOf(benchmark).isContest)
      await audit(
        viewer,
        "add outputs",
        `${benchmark.name} (${benchmark.slug}): ${details.system}`,
        tx,
      );
    if (ownerId) await recordAttempt(tx, viewer, benchmarkId, id, teamId);
    return { id, jobId: await scoreOnOpenVersions(tx, { id, benchmarkId }), isEarlier: false };
  });
}

/** Queues a new run for the live version and any pending one. Returns the first job's id. */
export async function scoreOnOpenVersions(
  tx: Transaction,
  { id, benchmarkId }: Pick<Submission, "id" | "benchmarkId">,
  priority?: number,
): Promise<string> {
  const versions = await openVersionsOf(benchmarkId, tx);
  const jobIds: string[] = [];
  for (const version of versions) jobIds.push(await queueScoring(tx, id, version.id, { priority }));
  return jobIds[0]!;
}
