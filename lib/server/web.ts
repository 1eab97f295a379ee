import { once } from "node:events";
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { isUserError, UserError } from "../errors";
import { graceSeconds } from "../jobs/run";
import { log } from "../runtime/log";
import { withOutageStatus } from "../runtime/outage-status";
import { packagePath } from "../runtime/package-root";
import { ADDRESS_HEADER } from "../runtime/request-headers";
import { numberSetting, setting } from "../runtime/settings";
import { onBehalfOf } from "../workers/caller";
import { newNonce, prepareHeaders } from "./headers";
import { lingerIfUnread } from "./linger";
import { countRequest } from "./monitoring";
import { withReading } from "./reading";

const MAX_UPLOAD_MS = 30 * 60_000;
const MAX_OTHER_BODY_BYTES = 1 << 20;
export const UPLOADS =
  /^\/api\/v1\/(imports|document-checks|benchmarks|benchmarks\/[^/]+\/(submissions|uploads|documents))$/;

function refuse(response: ServerResponse, status: number, code: string, message: string): void {
  response.writeHead(status, {
    "content-type": "application/json",
    connection: "close",
    ...(status === 503 && { "retry-after": "2" }),
  });
  response.end(JSON.stringify({ error: { code, message } }));
}

function fail(response: ServerResponse, error: unknown): void {
  log.error({ err: error }, "a request failed");
  response.destroy();
}

function observe(request: IncomingMessage, response: ServerResponse, path: string): void {
  const started = performance.now();
  response.on("close", () => {
    const status = response.statusCode;
    const ms = Math.round(performance.now() - started);
    countRequest(status, ms);
    // The query is left out, because links carry their tokens in it.
    log[status >= 500 && status !== 503 ? "error" : request.method === "GET" ? "debug" : "info"](
      { method: request.method, path, status, ms },
      "request",
    );
  });
}

/**
 * Takes the port at once, so that a clash is reported before any slow work, and answers 503 until
 * `open` is called.
 */
export async function listen() {
  let handle: RequestListener | undefined;
  const server = createServer({ requestTimeout: MAX_UPLOAD_MS }, (request, response) => {
    const path = request.url!.split("?", 1)[0]!;
    observe(request, response, path);
    lingerIfUnread(request, response);
    if (!handle)
      return refuse(response, 503, "unavailable", "The site is starting. Try again in a moment.");
    try {
      decodeURIComponent(path);
    } catch {
      // Next would answer this with a 500.
      return refuse(response, 400, "bad_request", "The address holds a broken % escape.");
    }
    // Only the upload routes count bytes as they arrive; every other route reads its body whole.
    const size = request.headers["transfer-encoding"]
      ? Infinity
      : Number(request.headers["content-length"] ?? 0);
    if (size > MAX_OTHER_BODY_BYTES && !UPLOADS.test(path))
      return refuse(
        response,
        413,
        "too_large",
        "This request needs a Content-Length of at most 1 MB.",
      );
    handle(request, response);
  });
  // Longer than a proxy's or a client's own, so that neither reuses a connection as it closes.
  server.keepAliveTimeout = 65_000;

  const host = setting("HOST") ?? "127.0.0.1";
  const wanted = numberSetting("PORT", 3000);
  await once(server.listen(wanted, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new UserError(
      "conflict",
      `Cannot listen on ${host}:${wanted} (${error.code}). Stop what is using it, or set PORT or HOST.`,
    );
  });
  const { port } = server.address() as AddressInfo;
  process.env.PORT = String(port);

  return {
    async open(dev: boolean) {
      // With memory to spare, V8 lets the heap grow to four times what is live before it collects.
      setFlagsFromString("--heap-growing-percent=40");
      const { default: next } = await import("next");
      const app = next({
        dev,
        dir: packagePath(),
        hostname: host,
        port,
        httpServer: server,
        quiet: !dev,
      });
      await app.prepare();
      const handler = app.getRequestHandler();
      const site: RequestListener = (request, response) => {
        // A page's tasks take turns by address, so that one slow view holds up nobody else's.
        const caller = { account: String(request.headers[ADDRESS_HEADER]) };
        const answer = () => onBehalfOf(caller, () => handler(request, response));
        void withOutageStatus(response, answer).catch((error: unknown) => fail(response, error));
      };
      const read = withReading(site);
      handle = (request, response) => {
        const nonce = newNonce();
        prepareHeaders(request, response, nonce, dev);
        // In development the code changes under a running site, so nothing is kept.
        if (dev) return site(request, response);
        read(request, response, nonce).catch((error: unknown) =>
          isUserError(error)
            ? refuse(response, 503, error.code, error.message)
            : fail(response, error),
        );
      };
    },
    /** Lets requests under way finish. */
    async close() {
      const timer = setTimeout(() => server.closeAllConnections(), graceSeconds() * 1000);
      const idling = setInterval(() => server.closeIdleConnections(), 100);
      await once(server.close(), "close");
      clearTimeout(timer);
      clearInterval(idling);
    },
  };
}
