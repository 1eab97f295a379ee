import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  createServer,
  request as send,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type RequestListener,
} from "node:http";
import { duplexPair, PassThrough } from "node:stream";
import { withRendering } from "../../fleeting";
import { ADDRESS_HEADER } from "../../request-headers";
import { contentSecurityPolicy, newNonce } from "../headers";
import { Body } from "./body";

/**
 * All that a shared render is told of its request, beside the address. Next's router sends them.
 */
const TOLD = [
  "host",
  "rsc",
  "next-router-state-tree",
  "next-router-prefetch",
  "next-router-segment-prefetch",
  "next-url",
];
const OF_THE_CONNECTION = [
  "connection",
  "keep-alive",
  "transfer-encoding",
  "content-length",
  "date",
];

/** After its first bytes, a page that takes longer than this is waiting for a slow section. */
const SLOW_MS = 250;

/** A render that is still arriving. */
export interface Arriving {
  status: number;
  headers: IncomingHttpHeaders;
  chunks: AsyncIterable<Buffer>;
  nonce: string;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
  /** Only an answer that may be kept, and given to other visitors, has one. */
  etag?: string;
}

const toldOf = ({ headers }: IncomingMessage) =>
  Object.fromEntries(TOLD.flatMap((name) => (name in headers ? [[name, headers[name]]] : [])));

/** Requests with the same key get the same render. */
export const keyOf = (request: IncomingMessage) => JSON.stringify([request.url, toldOf(request)]);

/** Weak, because the nonce and the encoding differ between readers. */
function etagOf({ pieces }: Body): string {
  const hash = createHash("sha256");
  for (const piece of pieces) hash.update(piece);
  return `W/"${hash.digest("base64url").slice(0, 27)}"`;
}

async function collect(reply: IncomingMessage, onSlow: (chunks: PassThrough) => void) {
  const chunks: Buffer[] = [];
  const copy = new PassThrough();
  const slow = setTimeout(onSlow, SLOW_MS, copy);
  try {
    for await (const chunk of reply) {
      chunks.push(chunk);
      copy.write(chunk);
    }
    copy.end();
    return Buffer.concat(chunks);
  } catch (error) {
    copy.destroy();
    throw error;
  } finally {
    clearTimeout(slow);
  }
}

/**
 * Asks the site over a connection in memory, with no cookie or token, so that the answer can hold
 * nothing private. The nonce used here never leaves the process, so no user's text can hold it.
 */
export async function render(
  site: RequestListener,
  request: IncomingMessage,
  onSlow: (arriving: Arriving) => void,
): Promise<Answer> {
  const nonce = newNonce();
  const rendering = { isFleeting: false };
  const [near, far] = duplexPair();
  far.once("close", () => near.push(null));
  createServer((...call) => withRendering(rendering, () => site(...call))).emit("connection", far);
  const asking = send({
    createConnection: () => near,
    path: request.url,
    headers: {
      ...toldOf(request),
      [ADDRESS_HEADER]: request.headers[ADDRESS_HEADER],
      "content-security-policy": contentSecurityPolicy(nonce),
      "user-agent": "extractbench",
    },
  });
  try {
    const [reply] = (await once(asking.end(), "response")) as [IncomingMessage];
    const status = reply.statusCode!;
    const { headers } = reply;
    for (const name of OF_THE_CONNECTION) delete headers[name];
    // Its hints to preload name the nonce. The page's head holds the same ones.
    delete headers.link;
    const bytes = await collect(reply, (chunks) => onSlow({ status, headers, chunks, nonce }));
    const body = new Body(bytes, nonce);
    const mayKeep = status === 200 && !rendering.isFleeting && !headers["set-cookie"];
    return { status, headers, body, etag: mayKeep ? etagOf(body) : undefined };
  } finally {
    near.destroy();
    far.destroy();
  }
}
