// On a hidden board every score tells something of the answers. So an attempt counts for all who
// could learn from it, and goes on counting after they part.
import { sum } from "../../stats/sample";
import { db, type Transaction } from "../../store/client";
import { quotaHolder } from "../secrets";
import { touchBoards } from "./find";

/** The `sharedWith` of a new attempt. */
export async function sharersOf(
  tx: Transaction,
  senderId: string,
  teamId: string | null,
): Promise<string[]> {
  const teams = await tx.teamMember.findMany({ where: { userId: senderId } });
  const members = teamId ? await tx.teamMember.findMany({ where: { teamId } }) : [];
  return [...teams.map((each) => each.teamId), ...members.map(({ userId }) => userId)];
}

/** Brings earlier attempts up to date, once a team has gained a member or runs. */
export async function shareAttempts(tx: Transaction, teamId: string): Promise<void> {
  const members = (await tx.teamMember.findMany({ where: { teamId } })).map(({ userId }) => userId);
  const attempts = { some: { OR: [{ teamId }, { userId: { in: members } }] } };
  await touchBoards(tx, { hidden: true, attempts });
  await tx.$executeRaw`
    UPDATE "Attempt" SET "sharedWith" = array_append("sharedWith", ${teamId})
    WHERE "userId" = ANY(${members}) AND NOT ${teamId} = ANY("sharedWith")`;
  await tx.$executeRaw`
    UPDATE "Attempt" SET "sharedWith" = ARRAY(SELECT DISTINCT unnest("sharedWith" || ${members}::text[]))
    WHERE "teamId" = ${teamId}`;
}

/** For each account or team with a public run on a board, the attempts that count for it. */
export async function attemptsByOwner(benchmarkId: string): Promise<Map<string, number>> {
  const owners = await db().user.findMany({
    where: { submissions: { some: { benchmarkId, visibility: "public" } } },
    select: { id: true, email: true },
  });
  const counts = await db().attempt.groupBy({
    by: ["emailHash", "userId", "sharedWith"],
    where: { benchmarkId },
    _count: true,
  });
  const attemptsOf = ({ id, email }: (typeof owners)[number]) => {
    const holder = quotaHolder(email);
    // By account too, or changing one's email would start the count again.
    const own = counts.filter(
      ({ userId, emailHash, sharedWith }) =>
        userId === id || emailHash === holder || sharedWith.includes(id),
    );
    return sum(own.map(({ _count }) => _count));
  };
  return new Map(owners.map((owner) => [owner.id, attemptsOf(owner)]));
}
