import { getServerSession } from "next-auth";
import { headers } from "next/headers";
import { cache } from "react";
import { ADDRESS_HEADER } from "../request-headers";
import { authOptions } from "./auth-options";
import { accountOfSession } from "./sessions";
import type { Viewer } from "./viewer";

/**
 * The viewer of the request in hand, by its session cookie. The account is read each time, so a
 * reset or suspension bites at once.
 */
export const currentViewer = cache(async (): Promise<Viewer> => {
  const address = (await headers()).get(ADDRESS_HEADER) ?? "";
  const session = (await getServerSession(authOptions())) as { sessionId?: string } | null;
  const sessionId = session?.sessionId;
  return { account: sessionId ? await accountOfSession(sessionId) : null, address, sessionId };
});
