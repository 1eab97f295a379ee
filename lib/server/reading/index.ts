import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { outageOf } from "../../runtime/outages";
import { ANYTHING, lastStamps, readStamps } from "../../store/stamps";
import { Answers } from "./answers";
import { kindOfRead } from "./kinds";
import { keyOf, render, toldOf, type Arriving } from "./render";
import { sendArriving, sendKept, sendOwn } from "./send";
import { takeTurn } from "./turns";

/** Puts the kept answers, and the turns to render, in front of the site. */
export function withReading(site: RequestListener) {
  const answers = new Answers();
  return async (request: IncomingMessage, response: ServerResponse, nonce: string) => {
    const kind = kindOfRead(request);
    if (kind === "own") response.once("close", await takeTurn(request, response));
    if (kind !== "shared" && kind !== "session") return site(request, response);
    const told = toldOf(request, kind);
    const onSlow = (arriving: Arriving) => sendArriving(request, response, arriving);
    try {
      const answer = await answers.get({
        key: keyOf(request, told),
        stamps: readStamps,
        lastStamps,
        takeTurn: () => takeTurn(request, response),
        render: (stamps) =>
          render(site, request, { told, nonce, stamp: stamps.get(ANYTHING) ?? "" }, onSlow),
      });
      if (response.headersSent) return;
      if ("body" in answer) await sendKept(request, response, answer, kind === "shared");
      else await sendOwn(request, response, answer);
    } catch (error) {
      if (!outageOf(error)) throw error;
      // Without the stamps nothing kept can be trusted. The site explains the outage.
      site(request, response);
    }
  };
}
