import { getProxyForUrl } from "proxy-from-env";
import { Agent, fetch, ProxyAgent, type Dispatcher } from "undici";
import { UserError } from "../errors";
import { setting } from "../runtime/settings";

// Node's own fetch gives up after five silent minutes, and a reasoning model can think for longer.
// Each caller keeps its own clock.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const dispatchers = new Map<string, Dispatcher>([["", new Agent(PATIENT)]]);

/** `HTTPS_PROXY`, unless the address is plain http or `NO_PROXY` names its host. */
function dispatcherFor(url: URL): Dispatcher {
  const hasProxy = url.protocol === "https:" && (setting("https_proxy") ?? setting("HTTPS_PROXY"));
  const uri = hasProxy ? getProxyForUrl(url.href).trim() : "";
  if (uri && !/^https?:$/.test(URL.parse(uri)?.protocol ?? ""))
    throw new UserError("bad_input", "HTTPS_PROXY must look like http://proxy.example:3128.");
  if (!dispatchers.has(uri)) dispatchers.set(uri, new ProxyAgent({ uri, ...PATIENT }));
  return dispatchers.get(uri)!;
}

/** `fetch` for outside services. It follows no redirect, which could carry a key to another host. */
export async function send(target: string | URL | Request, init?: RequestInit): Promise<Response> {
  // This also writes out a form, and Node's own `Request` and forms are strangers to the library.
  const request = new Request(target, { ...init, duplex: "half" } as RequestInit);
  const response = await fetch(request.url, {
    method: request.method,
    headers: [...request.headers],
    body: request.body && Buffer.from(await request.arrayBuffer()),
    signal: init?.signal ?? request.signal,
    redirect: "manual",
    dispatcher: dispatcherFor(new URL(request.url)),
  });
  return response as unknown as Response;
}

const BEFORE_SENDING =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_/;

/** Whether a request failed before it left, so that the server cannot have acted on it. */
export function neverArrived(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = "", message, cause } = error as NodeJS.ErrnoException;
  const isProxyRefusal = /^Proxy response \(\d+\)/.test(message);
  return BEFORE_SENDING.test(code) || isProxyRefusal || neverArrived(cause);
}
