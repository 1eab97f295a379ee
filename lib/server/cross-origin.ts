// Lets other sites' scripts read what the API gives any visitor.
import type { IncomingMessage } from "node:http";
import { hasCredentials } from "../runtime/request-headers";
import { setting } from "../runtime/settings";

const API = /^\/(api\/v1\/|feed\.xml$)/;
const DOCUMENTS = /\/(file|pdf|preview|schema|cells|tables|mistakes|[^/]+\.(zip|csv|jsonl))$/;

/**
 * A site with no public address is someone's own, and its "public" boards may hold their files. A
 * web page that they happen to open must not be able to fetch those from their machine.
 */
const isKeptHome = (path: string) => !setting("NEXTAUTH_URL") && DOCUMENTS.test(path);

/** A browser gives a script no answer to a request with cookies where the origin allowed is `*`. */
export function crossOriginHeaders({
  method,
  url,
  headers,
}: Pick<IncomingMessage, "method" | "url" | "headers">): Record<string, string> {
  const path = decodeURIComponent(url!.split("?", 1)[0]!);
  if (!API.test(path) || isKeptHome(path) || hasCredentials(headers)) return {};
  const anyOrigin = { "access-control-allow-origin": "*" };
  if (method === "GET" || method === "HEAD")
    return {
      ...anyOrigin,
      "access-control-expose-headers": "etag, retry-after, content-disposition",
    };
  if (method === "OPTIONS" && /^(GET|HEAD)$/.test(String(headers["access-control-request-method"])))
    return {
      ...anyOrigin,
      "access-control-allow-methods": "GET, HEAD",
      "access-control-allow-headers": "content-type, if-none-match",
      "access-control-max-age": "86400",
    };
  return {};
}
