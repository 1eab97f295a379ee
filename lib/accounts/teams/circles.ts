// Who is no stranger to whom.
import { db, type Transaction } from "../../store/client";

/** An account or a team, with its teams and everyone in them. */
export async function circleOf(tx: Transaction, ownerId: string): Promise<string[]> {
  const members = await tx.teamMember.findMany({
    where: { OR: [{ teamId: ownerId }, { team: { members: { some: { userId: ownerId } } } }] },
  });
  return [ownerId, ...members.flatMap(({ teamId, userId }) => [teamId, userId])];
}

/**
 * Gives one id to all accounts and teams that a chain of members joins, so that nobody gains a say
 * by making teams.
 */
export async function readGroups(): Promise<(ownerId: string) => string> {
  const parents = new Map<string, string>();
  const groupOf = (ownerId: string) => {
    let id = ownerId;
    while (parents.has(id)) id = parents.get(id)!;
    return id;
  };
  for (const { teamId, userId } of await db().teamMember.findMany()) {
    const team = groupOf(teamId);
    const person = groupOf(userId);
    if (team !== person) parents.set(person, team);
  }
  return groupOf;
}

/** An account has seen a benchmark's hidden answers, or a team has or had a member who has. */
export async function hasSeenAnswers(
  tx: Transaction,
  ownerId: string,
  benchmarkId: string,
): Promise<boolean> {
  const user = { OR: [{ id: ownerId }, { teams: { some: { teamId: ownerId } } }] };
  return (await tx.answersSeen.count({ where: { benchmarkId, user } })) > 0;
}
