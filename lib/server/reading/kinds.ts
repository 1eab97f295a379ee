import type { IncomingMessage } from "node:http";
import { hasCredentials } from "../../request-headers";

const LIGHT = /^\/(_next\/static\/|api\/health$)/;
/** Pages that take a link's token, such as /reset and /join, are left out on purpose. */
const PUBLIC = /^\/($|(api\/v1|benchmarks|cite|compare|methods|submissions|systems)(\/|$))/;
/** These may be of any size, so they stream. */
const DOWNLOAD = /^\/api\/.*(\/pdf|\/file|\.(?!json$|svg$)\w+)$/;

/**
 * A "shared" read has the same answer for every visitor. An "own" read is answered for its sender
 * alone, in turn. Anything else goes straight through.
 */
export function kindOfRead({
  method,
  url,
  headers,
}: Pick<IncomingMessage, "method" | "url" | "headers">): "shared" | "own" | undefined {
  const path = decodeURIComponent(url!.split("?", 1)[0]!);
  if ((method !== "GET" && method !== "HEAD") || LIGHT.test(path)) return undefined;
  const isPublic = PUBLIC.test(path) && !DOWNLOAD.test(path);
  return isPublic && !hasCredentials(headers) ? "shared" : "own";
}
