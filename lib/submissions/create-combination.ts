import { requireAccount } from "../accounts/access";
import { chooseTeam, lockTeamAs } from "../accounts/teams/find";
import { senderOf, type Viewer } from "../accounts/viewer";
import { ensureSystem } from "../benchmarks/systems";
import { lockBoard } from "../benchmarks/versions";
import { db, newId } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { scoreOnOpenVersions } from "./create";
import { checkQuota, recordAttempt } from "./quota";

/**
 * Turns an upload of the vote of some runs into a private submission, which takes no name on the
 * board. The same vote of the same runs gives the earlier submission, and no job.
 */
export function createCombination(
  viewer: Viewer,
  benchmark: Benchmark,
  members: Submission[],
  run: Pick<Submission, "uploadId" | "system" | "notes">,
) {
  const account = requireAccount(viewer);
  const { id: benchmarkId } = benchmark;
  // A benchmark's team must not get a run that was made from one that it may not see.
  const isShared = members.every(({ visibility }) => visibility === "public");
  const teamId = isShared ? chooseTeam(account, benchmark, undefined) : null;
  const ownerId = teamId ?? account.id;
  const combines = members.map(({ id }) => id);
  return db().$transaction(async (tx) => {
    if (teamId) await lockTeamAs(tx, teamId, senderOf(account).id, "member");
    await lockBoard(tx, benchmarkId);
    const { digest } = await tx.upload.update({ where: { id: run.uploadId }, data: { ownerId } });
    const earlier = await tx.submission.findFirst({
      where: { benchmarkId, ownerId, combines: { equals: combines }, upload: { digest } },
    });
    if (earlier) return { id: earlier.id, jobId: undefined };

    await checkQuota(viewer, benchmark, tx, teamId);
    const { id: systemId } = await ensureSystem(tx, { ownerId, name: run.system });
    const id = newId();
    await tx.submission.create({
      data: { ...run, id, benchmarkId, ownerId, systemId, combines, requestKey: id },
    });
    await recordAttempt(tx, viewer, benchmarkId, id, teamId);
    return { id, jobId: await scoreOnOpenVersions(tx, { id, benchmarkId }) };
  });
}
