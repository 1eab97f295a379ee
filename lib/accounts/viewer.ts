import { db } from "../store/client";
import type { Prisma, Role, TeamRole } from "../store/generated/client";

export interface JoinedTeam {
  id: string;
  name: string;
  verified: boolean;
  role: TeamRole;
}

/** A person's account or, for a team's token, the team's. */
export interface Account {
  id: string;
  email: string;
  emailVerified: boolean;
  name: string;
  isAdmin: boolean;
  /** By benchmark id. */
  roles: Record<string, Role>;
  teams: JoinedTeam[];
  /** Who made the team's token. It spends their quota, and has none of their rights. */
  maker?: Pick<Account, "id" | "email" | "emailVerified">;
}

/** Whoever is asking. Every service takes one, and asks `access.ts` what it may do. */
export interface Viewer {
  account: Account | null;
  /** The network address, for rate limits. */
  address: string;
  /** Set when they came with a cookie and not a token. */
  sessionId?: string;
}

export const VISITOR: Viewer = { account: null, address: "" };

/** The site's own work, and commands run on its machine. */
export const OPERATOR: Viewer = {
  account: {
    id: "",
    email: "",
    emailVerified: true,
    name: "the operator",
    isAdmin: true,
    roles: {},
    teams: [],
  },
  address: "operator",
};

/** A suspended account counts as nobody. */
export async function findAccount(where: Prisma.UserWhereInput): Promise<Account | null> {
  const user = await db().user.findFirst({
    where: { ...where, suspended: false, team: null },
    include: {
      memberships: true,
      teams: {
        include: { team: { include: { benchmarks: { select: { id: true } } } } },
        orderBy: { joinedAt: "asc" },
      },
    },
  });
  if (!user) return null;
  const { id, email, emailVerified, name, isAdmin, memberships, teams } = user;
  const roles = Object.fromEntries(memberships.map(({ benchmarkId, role }) => [benchmarkId, role]));
  for (const { team } of teams)
    for (const benchmark of team.benchmarks) roles[benchmark.id] = "maintainer";
  return {
    id,
    email,
    emailVerified,
    name,
    isAdmin,
    roles,
    teams: teams.map(({ team, role }) => ({
      id: team.id,
      name: team.name,
      verified: team.verified,
      role,
    })),
  };
}

/**
 * What a team's token acts as. It may see and submit to the team's benchmarks, but not run them.
 */
export async function teamAccount(id: string, maker: Account["maker"]): Promise<Account | null> {
  const team = await db().team.findUnique({ where: { id }, include: { benchmarks: true } });
  if (!team) return null;
  return {
    id,
    email: "",
    emailVerified: false,
    name: team.name,
    isAdmin: false,
    roles: Object.fromEntries(team.benchmarks.map((benchmark) => [benchmark.id, "member"])),
    teams: [],
    maker,
  };
}

/** The person who answers for a request. */
export const senderOf = (account: Account) => account.maker ?? account;

/** Their browser still holds the cookie of a session that was ended or has run out. */
export const sessionHasEnded = ({ account, sessionId }: Viewer) => !!sessionId && !account;
