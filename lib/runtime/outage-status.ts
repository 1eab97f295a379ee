// Next gives a page or a server action no way to answer 503, so it is done around Next.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";
import { isUserError, type UserError } from "../errors";
import { markFleeting } from "./fleeting";
import { log } from "./log";
import { outageOf } from "./outages";
import { singleton } from "./singleton";

const requests = singleton(
  "request in hand",
  () => new AsyncLocalStorage<{ outage?: UserError }>(),
);

export function withOutageStatus<T>(response: ServerResponse, handle: () => T): T {
  const request: { outage?: UserError } = {};
  const writeHead = response.writeHead.bind(response) as (...args: unknown[]) => ServerResponse;
  response.writeHead = (status: number, ...rest: unknown[]) => {
    if (request.outage) response.setHeader("retry-after", String(request.outage.retryAfterSeconds));
    return writeHead(request.outage ? 503 : status, ...rest);
  };
  return requests.run(request, handle);
}

/**
 * What to tell the user, unless the fault is in our code. An outage also makes the request in hand
 * answer 503. An answer that met any error is not kept.
 */
export function explain(error: unknown): UserError | undefined {
  markFleeting();
  if (isUserError(error)) return error;
  const outage = outageOf(error);
  if (!outage) return undefined;
  const request = requests.getStore();
  if (!request?.outage) log.error({ err: error }, outage.message);
  if (request) request.outage = outage;
  return outage;
}

/** For a caller that shows what can be explained, and leaves the rest to be logged. */
export function explainOrThrow(error: unknown): UserError {
  const explained = explain(error);
  if (!explained) throw error;
  return explained;
}

/** For work that a page stands without: an error that can be explained gives `fallback`. */
export async function orElse<T, Fallback>(work: Promise<T>, fallback: Fallback) {
  try {
    return await work;
  } catch (error) {
    if (explain(error)) return fallback;
    throw error;
  }
}
