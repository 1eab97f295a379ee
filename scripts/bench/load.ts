import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { secondsOf } from "./measure";

const PROBE_EVERY_MS = 20;

/**
 * The milliseconds that a visitor waits for a whole answer. It is asked for compressed and left
 * so, because the client shares the site's cores.
 */
export async function visit(url: string, headers = {}): Promise<number> {
  const seconds = await secondsOf(async () => {
    const asking = get(url, { headers: { "accept-encoding": "gzip", ...headers } });
    const [reply] = (await once(asking, "response")) as [IncomingMessage];
    await finished(reply.resume());
    if (reply.statusCode !== 200) throw new Error(`${url} answered ${reply.statusCode}`);
  });
  return 1000 * seconds;
}

/** How many answers a second some visitors get, who each ask again as soon as they have one. */
export async function flood(
  nextUrl: () => string,
  visitors: number,
  seconds: number,
  headers = {},
) {
  const end = performance.now() + 1000 * seconds;
  let answers = 0;
  const keepAsking = async () => {
    for (; performance.now() < end; answers++) await visit(nextUrl(), headers);
  };
  const took = await secondsOf(() => Promise.all(Array.from({ length: visitors }, keepAsking)));
  return answers / took;
}

/**
 * The waits of visitors who arrive steadily until `work` ends. None waits for the one before, or a
 * long stall would count only once.
 */
export async function waitsDuring(
  work: Promise<unknown>,
  nextUrl: () => string,
  everyMs = PROBE_EVERY_MS,
): Promise<number[]> {
  const ended = work.then(() => true);
  const waits: Promise<number>[] = [];
  do waits.push(visit(nextUrl()));
  while (!(await Promise.race([ended, sleep(everyMs)])));
  return Promise.all(waits);
}
