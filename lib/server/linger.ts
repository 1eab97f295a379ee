import type { IncomingMessage, ServerResponse } from "node:http";

const LINGER_MS = 30_000;

/**
 * When a request is answered before its body has arrived, throws the rest away for a while and then
 * hangs up. Closing at once would reset the connection, and not reading would block the client, and
 * either way a client that sends everything before it reads would never see the answer.
 */
export function lingerIfUnread(request: IncomingMessage, response: ServerResponse): void {
  const { socket } = request;
  response.prependOnceListener("finish", () => {
    if (request.complete || socket.destroyed) return;
    const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
    // Node calls this next if either side asked for "Connection: close".
    const { destroySoon } = socket;
    socket.destroySoon = () => void request.once("end", () => socket.destroySoon());
    request.once("end", () => {
      clearTimeout(timer);
      socket.destroySoon = destroySoon;
    });
    request.removeAllListeners("readable").on("data", () => {});
    // The stream notices that its reader has gone only on the next tick.
    setImmediate(() => request.resume());
  });
}
