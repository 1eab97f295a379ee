import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { CREDENTIAL_HEADERS, holdsEtag } from "../../request-headers";
import { withNonce } from "./body";
import type { Answer, Arriving } from "./render";

const MIN_BYTES_TO_COMPRESS = 1024;
const TEXT = /^(text\/|application\/json|image\/svg)/;
const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

const takesGzip = ({ headers }: IncomingMessage) =>
  TAKES_GZIP.test(String(headers["accept-encoding"] ?? ""));

/** Lets a reader see the top of a page while its slow sections are worked out. */
export function sendArriving(
  request: IncomingMessage,
  response: ServerResponse,
  arriving: Arriving,
  nonce: string,
): void {
  const compresses = takesGzip(request);
  response.writeHead(arriving.status, {
    ...arriving.headers,
    "cache-control": "private, no-store",
    ...(compresses && { "content-encoding": "gzip" }),
  });
  const chunks = withNonce(arriving.chunks, arriving.nonce, nonce);
  const sent = compresses
    ? pipeline(chunks, createGzip({ flush: constants.Z_SYNC_FLUSH }), response)
    : pipeline(chunks, response);
  // Either the reader has hung up, or the render has failed, which its caller reports.
  sent.catch(() => {});
}

/** Sends an answer with this response's own nonce, or 304 if the reader has it already. */
export async function sendAnswer(
  request: IncomingMessage,
  response: ServerResponse,
  { status, headers, body, etag }: Answer,
  nonce: string,
): Promise<void> {
  const type = headers["content-type"] ?? "";
  // A shared cache would give everyone the same nonce, so only the reader's browser keeps a page.
  const keeper = type.startsWith("text/html") || body.pieces.length > 1 ? "private" : "public";
  const caching = {
    "cache-control": etag ? `${keeper}, no-cache` : "private, no-store",
    vary: [headers.vary ?? [], CREDENTIAL_HEADERS, "accept-encoding"].flat().join(", "),
    ...(etag && { etag }),
  };
  if (etag && holdsEtag(request.headers["if-none-match"], etag)) {
    // The browser goes on with the policy that it stored, which names its copy's nonce.
    response.removeHeader("content-security-policy");
    response.writeHead(304, caching).end();
    return;
  }
  const compresses = body.size >= MIN_BYTES_TO_COMPRESS && TEXT.test(type) && takesGzip(request);
  const bytes = compresses ? await body.gzipped(nonce) : body.plain(nonce);
  response.writeHead(status, {
    ...headers,
    ...caching,
    ...(compresses && { "content-encoding": "gzip" }),
    "content-length": bytes.length,
  });
  response.end(bytes);
}
