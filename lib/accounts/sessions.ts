import { UserError } from "../errors";
import { db, newId } from "../store/client";
import type { Prisma, User } from "../store/generated/client";
import { notFound, requireAccount } from "./access";
import { findAccount, type Account, type Viewer } from "./viewer";

export const SESSION_SECONDS = 30 * 86_400;
const SEEN_EVERY_MS = 10 * 60_000;

// In this order, because each also names those after it.
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Windows: /Windows/,
  iOS: /iPhone|iPad/,
  macOS: /Mac OS/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

function browserOf(userAgent: string): string {
  const among = (names: Record<string, RegExp>) =>
    Object.keys(names).find((name) => names[name]!.test(userAgent));
  return [among(BROWSERS) ?? "An unknown browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}

export const oldestSessionStart = () => new Date(Date.now() - SESSION_SECONDS * 1000);
const unexpired = (): Prisma.SessionWhereInput => ({ createdAt: { gt: oldestSessionStart() } });

/** Takes the account as it was when its password or GitHub id was checked. */
export function startSession(
  { id: userId, passwordHash, githubId }: User,
  userAgent: string,
): Promise<string> {
  return db().$transaction(async (tx) => {
    // This locks the account, so that a sign-in under way cannot slip past a reset or a suspension.
    const { count } = await tx.user.updateMany({
      where: { id: userId, passwordHash, githubId, suspended: false },
      data: { suspended: false },
    });
    if (!count)
      throw new UserError("unauthenticated", "This account has just changed. Sign in again.");
    const session = await tx.session.create({
      data: { id: newId(), userId, browser: browserOf(userAgent) },
    });
    return session.id;
  });
}

export async function accountOfSession(id: string): Promise<Account | null> {
  const session = await db().session.findFirst({ where: { id, ...unexpired() } });
  if (!session) return null;
  if (Date.now() - session.seenAt.getTime() > SEEN_EVERY_MS)
    // Reading must go on when the disk is too full to write this.
    await db()
      .session.updateMany({ where: { id }, data: { seenAt: new Date() } })
      .catch(() => undefined);
  return findAccount({ id: session.userId });
}

export function listSessions(viewer: Viewer) {
  return db().session.findMany({
    where: { userId: requireAccount(viewer).id, ...unexpired() },
    orderBy: { seenAt: "desc" },
  });
}

export async function endSession(viewer: Viewer, id: string): Promise<void> {
  const { count } = await db().session.deleteMany({
    where: { id, userId: requireAccount(viewer).id },
  });
  if (!count) throw notFound("session");
}

export const otherSessions = (viewer: Viewer) => ({
  userId: requireAccount(viewer).id,
  id: { not: viewer.sessionId ?? "" },
});

export async function endOtherSessions(viewer: Viewer): Promise<void> {
  await db().session.deleteMany({ where: otherSessions(viewer) });
}
