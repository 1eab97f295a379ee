import type { IncomingMessage, ServerResponse } from "node:http";
import { UserError } from "../../errors";
import { ADDRESS_HEADER, hasCredentials } from "../../runtime/request-headers";
import { Turns } from "../../workers/turns";

/** Renders share one thread, so more at once would only make each slower and hold more memory. */
const PLACES = 2;
const SPARE_PLACES = 2;
/** A read that takes longer is waiting for another process or a slow client, and not rendering. */
const MAX_TURN_MS = 1000;
const MAX_WAIT_MS = 30_000;

const turns = new Turns(PLACES, SPARE_PLACES);

/** Waits for a turn to render, and returns the way to end it. Hanging up leaves the line. */
export async function takeTurn(
  { headers }: IncomingMessage,
  response: ServerResponse,
): Promise<() => void> {
  const waiting = new AbortController();
  const giveUp = () =>
    waiting.abort(new UserError("unavailable", "The site is busy. Try again in a moment."));
  const patience = setTimeout(giveUp, MAX_WAIT_MS);
  response.once("close", giveUp);
  if (response.destroyed) giveUp();
  // Credentials have not been checked yet, so they earn an address one more line and no more.
  const line = `${headers[ADDRESS_HEADER]} ${hasCredentials(headers)}`;
  let release: (() => void) | undefined = await turns.take(line, waiting.signal).finally(() => {
    clearTimeout(patience);
    response.off("close", giveUp);
  });
  const limit = setTimeout(end, MAX_TURN_MS);
  function end() {
    clearTimeout(limit);
    // Requests that have arrived meanwhile are read before the next render starts.
    if (release) setImmediate(release);
    release = undefined;
  }
  return end;
}
