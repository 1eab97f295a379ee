import { once } from "node:events";
import {
  createServer,
  request as send,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type RequestListener,
} from "node:http";
import { duplexPair, PassThrough } from "node:stream";
import { isEmbed } from "../../runtime/embedding";
import { withRendering } from "../../runtime/fleeting";
import { ADDRESS_HEADER } from "../../runtime/request-headers";
import { BOARDS, isBoardTopic, SITE } from "../../store/stamps";
import { withoutNonce, type Body } from "./body";
import { isOfOneBoard } from "./kinds";

/** All that a render is told of its request, beside the address. Next's router sends them. */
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

const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|twclid|mc_[ce]id|li_fat_id)=/;

/** After its first bytes, a page that takes longer than this is waiting for a slow section. */
const SLOW_MS = 250;

/** A render that is still arriving. */
export interface Arriving {
  status: number;
  headers: IncomingHttpHeaders;
  chunks: AsyncIterable<Buffer>;
}

export interface Rendered {
  status: number;
  headers: IncomingHttpHeaders;
  /** With the nonce of the request that it was made for. */
  bytes: Buffer;
  /** Set if it may be given to other requests with the same key. */
  keepable?: { body: Body; topics: string[] };
}

/** A visitor's render gets no cookie or token, so that its answer can hold nothing private. */
export function toldOf(
  { headers }: IncomingMessage,
  kind: "shared" | "session",
): IncomingHttpHeaders {
  const names = kind === "session" ? [...TOLD, "cookie"] : TOLD;
  return Object.fromEntries(
    names.flatMap((name) => (name in headers ? [[name, headers[name]]] : [])),
  );
}

/** The address without what other sites add to a link to count its clicks. No page reads that. */
function addressOf({ url }: IncomingMessage): string {
  const at = url!.indexOf("?");
  if (at < 0) return url!;
  const kept = url!
    .slice(at + 1)
    .split("&")
    .filter((pair) => !TRACKING.test(pair));
  return url!.slice(0, at) + (kept.length ? `?${kept.join("&")}` : "");
}

/** Requests with the same key get the same render, since it is told nothing else. */
export const keyOf = (request: IncomingMessage, told: IncomingHttpHeaders) =>
  JSON.stringify([addressOf(request), told]);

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

/** Asks the site over a connection in memory. */
export async function render(
  site: RequestListener,
  request: IncomingMessage,
  { told, nonce, stamp }: { told: IncomingHttpHeaders; nonce: string; stamp: string },
  onSlow: (arriving: Arriving) => void,
): Promise<Rendered> {
  const rendering = { isFleeting: false, topics: new Set<string>(), stamp };
  const [near, far] = duplexPair();
  far.once("close", () => near.push(null));
  createServer((...call) => withRendering(rendering, () => site(...call))).emit("connection", far);
  const asking = send({
    createConnection: () => near,
    path: addressOf(request),
    headers: {
      ...told,
      [ADDRESS_HEADER]: request.headers[ADDRESS_HEADER],
      "content-security-policy": String(request.headers["content-security-policy"]),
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
    const bytes = await collect(reply, (chunks) => onSlow({ status, headers, chunks }));
    const mayKeep = status === 200 && !rendering.isFleeting && !headers["set-cookie"];
    const isPage = !!headers["content-type"]?.startsWith("text/html");
    const body = mayKeep ? withoutNonce(bytes, nonce, isPage, isEmbed(request.url!)) : undefined;
    const isNarrow = isOfOneBoard(request) && [...rendering.topics].some(isBoardTopic);
    const topics = [SITE, ...(isNarrow ? [] : [BOARDS]), ...rendering.topics];
    return { status, headers, bytes, keepable: body && { body, topics } };
  } finally {
    near.destroy();
    far.destroy();
  }
}
