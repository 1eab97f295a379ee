import { getServerSession } from "next-auth";
import { headers } from "next/headers";
import { cache } from "react";
import { dependOn } from "../runtime/fleeting";
import { ADDRESS_HEADER } from "../runtime/request-headers";
import { ANYTHING, privateTopic } from "../store/stamps";
import { authOptions } from "./auth-options";
import { accountOfSession } from "./sessions";
import type { Account, Viewer } from "./viewer";

/** All that an account may see beyond what visitors do. */
function topicsOf({ id, isAdmin, teams, roles }: Account): string[] {
  if (isAdmin) return [ANYTHING];
  return [id, ...teams.map((team) => team.id), ...Object.keys(roles)].map(privateTopic);
}

/**
 * The viewer of the request in hand, by its session cookie. The account is read each time, so a
 * reset or suspension bites at once.
 */
export const currentViewer = cache(async (): Promise<Viewer> => {
  const sent = await headers();
  const address = sent.get(ADDRESS_HEADER) ?? "";
  if (!sent.has("cookie")) return { account: null, address };
  const session = (await getServerSession(authOptions())) as { sessionId?: string } | null;
  const sessionId = session?.sessionId;
  const account = sessionId ? await accountOfSession(sessionId) : null;
  if (account) dependOn(...topicsOf(account));
  return { account, address, sessionId };
});
