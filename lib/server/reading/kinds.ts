import type { IncomingMessage } from "node:http";
import { hasCredentials } from "../../runtime/request-headers";

type Request = Pick<IncomingMessage, "method" | "url" | "headers">;

const LIGHT = /^\/(_next\/static\/|api\/health$)/;
/** Pages that take a link's token, such as /reset and /join, are left out on purpose. */
const PUBLIC =
  /^\/($|(about|api\/v1|benchmarks|cite|compare|embed|log|methods|overview|submissions|systems)(\/|$))/;
/** These are the same whoever asks. */
const FOR_ANYONE = /^\/(feed\.xml|sitemap\.xml|robots\.txt|(?!api\/)(.+\/)?preview\.png)$/;
/** These may be of any size, so they stream. */
const DOWNLOAD = /^\/api\/.*(\/pdf|\/file|\.(?!json$|svg$)\w+)$/;
/** Pages that only show results. The others show quotas, invitations and jobs, which have no stamp. */
const RESULTS =
  /^\/($|(about|cite|compare|log|methods|overview|submissions|systems)(\/|$)|benchmarks\/[^/]+($|\/(about|choose|documents?|domains|fields|mistakes|slices)(\/|$)))/;
/** These show one benchmark, and of the others only their names. */
const OF_ONE_BOARD = /^\/(api\/v1\/)?(benchmarks|embed|submissions)\/[^/]/;

const pathOf = ({ url }: Request) => decodeURIComponent(url!.split("?", 1)[0]!);

/**
 * A "shared" read has the same answer for every visitor. A "session" read is kept for its sender
 * alone. An "own" read is answered afresh, in turn. Anything else goes straight through.
 */
export function kindOfRead(request: Request): "shared" | "session" | "own" | undefined {
  const { method, headers } = request;
  const path = pathOf(request);
  if ((method !== "GET" && method !== "HEAD") || LIGHT.test(path)) return undefined;
  if (FOR_ANYONE.test(path)) return "shared";
  if (!PUBLIC.test(path) || DOWNLOAD.test(path)) return "own";
  if (!hasCredentials(headers)) return "shared";
  return RESULTS.test(path) && !headers.authorization ? "session" : "own";
}

export const isOfOneBoard = (request: Request) => OF_ONE_BOARD.test(pathOf(request));
