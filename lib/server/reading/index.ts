import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { outageOf } from "../../outages";
import { siteStamp } from "../../store/site-stamp";
import { Answers } from "./answers";
import { kindOfRead } from "./kinds";
import { keyOf, render } from "./render";
import { sendAnswer, sendArriving } from "./send";
import { takeTurn } from "./turns";

/** Puts the kept answers, and the turns to render, in front of the site. */
export function withReading(site: RequestListener) {
  const answers = new Answers();
  return async (request: IncomingMessage, response: ServerResponse, nonce: string) => {
    const kind = kindOfRead(request);
    if (kind === "own") response.once("close", await takeTurn(request, response));
    if (kind !== "shared") return site(request, response);
    try {
      const answer = await answers.get({
        key: keyOf(request),
        stamp: siteStamp,
        takeTurn: () => takeTurn(request, response),
        render: () => render(site, request, (slow) => sendArriving(request, response, slow, nonce)),
      });
      if (!response.headersSent) await sendAnswer(request, response, answer, nonce);
    } catch (error) {
      if (!outageOf(error)) throw error;
      // Without the stamp nothing kept can be trusted. The site explains the outage.
      site(request, response);
    }
  };
}
