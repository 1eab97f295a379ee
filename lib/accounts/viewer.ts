import { db } from "../store/client";
import type { Prisma, Role } from "../store/generated/client";

export interface Account {
  id: string;
  email: string;
  emailVerified: boolean;
  name: string;
  isAdmin: boolean;
  /** By benchmark id. */
  roles: Record<string, Role>;
}

/** Whoever is asking. Every service takes one, and asks `access.ts` what it may do. */
export interface Viewer {
  account: Account | null;
  /** The network address, for rate limits. */
  address: string;
  /** Set when they came with a cookie and not a token. */
  sessionId?: string;
}

/** The site's own work, and commands run on its machine. */
export const OPERATOR: Viewer = {
  account: {
    id: "",
    email: "",
    emailVerified: true,
    name: "the operator",
    isAdmin: true,
    roles: {},
  },
  address: "operator",
};

/** A suspended account counts as nobody. */
export async function findAccount(where: Prisma.UserWhereInput): Promise<Account | null> {
  const user = await db().user.findFirst({
    where: { ...where, suspended: false },
    include: { memberships: true },
  });
  if (!user) return null;
  const { id, email, emailVerified, name, isAdmin, memberships } = user;
  return {
    id,
    email,
    emailVerified,
    name,
    isAdmin,
    roles: Object.fromEntries(memberships.map(({ benchmarkId, role }) => [benchmarkId, role])),
  };
}
