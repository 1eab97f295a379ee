import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { CREDENTIAL_HEADERS, holdsEtag } from "../../runtime/request-headers";
import type { Answer } from "./answers";
import { Body } from "./body";
import type { Arriving, Rendered } from "./render";

const MIN_BYTES_TO_COMPRESS = 1024;
const TEXT = /^(text\/|application\/(json|xml|atom\+xml)|image\/svg)/;
const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

const takesGzip = ({ headers }: IncomingMessage) =>
  TAKES_GZIP.test(String(headers["accept-encoding"] ?? ""));

/** Lets a reader see the top of a page while its slow sections are worked out. */
export function sendArriving(
  request: IncomingMessage,
  response: ServerResponse,
  arriving: Arriving,
): void {
  const compresses = takesGzip(request);
  response.writeHead(arriving.status, {
    ...arriving.headers,
    "cache-control": "private, no-store",
    ...(compresses && { "content-encoding": "gzip" }),
  });
  const { chunks } = arriving;
  const sent = compresses
    ? pipeline(chunks, createGzip({ flush: constants.Z_SYNC_FLUSH }), response)
    : pipeline(chunks, response);
  // Either the reader has hung up, or the render has failed, which its caller reports.
  sent.catch(() => {});
}

async function send(
  request: IncomingMessage,
  response: ServerResponse,
  status: number,
  { headers, body }: Answer,
): Promise<void> {
  const isText = TEXT.test(headers["content-type"] ?? "");
  const compresses = isText && body.bytes.length >= MIN_BYTES_TO_COMPRESS && takesGzip(request);
  const bytes = compresses ? await body.gzipped() : body.bytes;
  response.writeHead(status, {
    ...headers,
    ...(compresses && { "content-encoding": "gzip" }),
    "content-length": bytes.length,
  });
  response.end(bytes);
}

/** Sends what was rendered for this request alone. */
export function sendOwn(request: IncomingMessage, response: ServerResponse, rendered: Rendered) {
  const headers = { ...rendered.headers, "cache-control": "private, no-store" };
  return send(request, response, rendered.status, { headers, body: new Body(rendered.bytes) });
}

/** Sends a kept answer, or 304 if the reader has it already. No browser stores a session's. */
export async function sendKept(
  request: IncomingMessage,
  response: ServerResponse,
  { headers, body, isHit }: Answer,
  isShared: boolean,
): Promise<void> {
  const { etag, policy } = body;
  if (policy) response.setHeader("content-security-policy", policy);
  const caching = {
    "cache-status": `extractbench; ${isHit ? "hit" : "fwd=miss; stored"}`,
    vary: [headers.vary ?? [], CREDENTIAL_HEADERS, "accept-encoding"].flat().join(", "),
    ...(isShared
      ? { "cache-control": "public, no-cache", etag }
      : { "cache-control": "private, no-store" }),
  };
  if (isShared && holdsEtag(request.headers["if-none-match"], etag))
    response.writeHead(304, caching).end();
  else await send(request, response, 200, { headers: { ...headers, ...caching }, body });
}
