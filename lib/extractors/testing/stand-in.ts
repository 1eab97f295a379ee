import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type RequestListener,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { PROVIDER_NAMES, type ProviderName } from "../models/name";
import { errorBody, PROTOCOLS, type Speech } from "./protocols";

export const STAND_IN_KEY = "stand-in-key-0123456789";
export const STAND_IN_USAGE = { input: 1000, cached: 200, output: 500, reasoning: 100 };

export interface StandInRequest {
  provider: ProviderName;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  /** The text of the user's message. */
  text: string;
}

export type StandInReply =
  | (Speech & {
      /** Ends the stream in the middle of the text: cleanly, by a reset, or with this event. */
      breakOff?: "close" | "reset" | object;
    })
  | {
      status: number;
      message?: string;
      code?: string;
      headers?: Record<string, string>;
      body?: object;
    };

/** Serves on a free port of the loopback interface. */
export async function serveLoopback(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function userText(body: Record<string, unknown>): string {
  type Parts = { text?: string }[];
  const messages = (body.input ?? body.messages ?? body.contents) as {
    content?: string | Parts;
    parts?: Parts;
  }[];
  const { content, parts } = messages.at(-1)!;
  return typeof content === "string"
    ? content
    : (content ?? parts!).flatMap(({ text }) => text ?? []).join("\n");
}

function send(response: ServerResponse, provider: ProviderName, reply: StandInReply): void {
  if ("status" in reply) {
    const { status, message = "It failed.", code, headers, body } = reply;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    return void response.end(JSON.stringify(body ?? errorBody(provider, status, message, code)));
  }
  const { text, ending = "stop", usage = STAND_IN_USAGE, breakOff } = reply;
  const events = PROTOCOLS[provider].events({ text, ending, usage });
  if (breakOff) events.length = events.length >> 1;
  if (typeof breakOff === "object") events.push(breakOff);
  const stream = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  response.writeHead(200, { "content-type": "text/event-stream" });
  const isChat = provider === "compatible" || provider === "openrouter";
  if (breakOff === "reset") response.write(stream, () => response.destroy());
  else response.end(isChat && !breakOff ? `${stream}data: [DONE]\n\n` : stream);
}

/**
 * A server that speaks all the providers' protocols. `env` points every provider at it, with a
 * key.
 */
export async function startStandIn(
  answer: (request: StandInRequest) => StandInReply | Promise<StandInReply>,
) {
  const requests: StandInRequest[] = [];
  const server = await serveLoopback(async (incoming, response) => {
    const provider = PROVIDER_NAMES.find((name) => PROTOCOLS[name].route.test(incoming.url!));
    if (!provider) return void response.writeHead(404).end();
    const body = (await json(incoming)) as Record<string, unknown>;
    const request = { provider, headers: incoming.headers, body, text: userText(body) };
    requests.push(request);
    send(response, provider, await answer(request));
  });
  const env = Object.fromEntries(
    ["OPENAI", "ANTHROPIC", "GEMINI", "OPENAI_COMPATIBLE", "OPENROUTER"].flatMap((prefix) => [
      [`${prefix}_BASE_URL`, server.url] as const,
      [`${prefix}_API_KEY`, STAND_IN_KEY] as const,
    ]),
  );
  return { ...server, env, requests };
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;

/** A stand-in for the judge. `decide` gives a judgement, or any other reply to play a fault. */
export function startJudgeStandIn(
  decide: (pair: {
    gold: string;
    predicted: string;
  }) => { score: number; reason: string } | StandInReply,
): Promise<StandIn> {
  return startStandIn(({ text }) => {
    const decision = decide(JSON.parse(text) as { gold: string; predicted: string });
    return "score" in decision ? { text: JSON.stringify(decision) } : decision;
  });
}
