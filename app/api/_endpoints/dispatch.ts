import { currentViewer } from "@/lib/accounts/session";
import { accountOfToken } from "@/lib/accounts/tokens";
import { sessionHasEnded, type Viewer } from "@/lib/accounts/viewer";
import { ERROR_STATUS, INTERNAL_MESSAGE, isUserError, UserError } from "@/lib/errors";
import { fieldsOf, readInput } from "@/lib/input";
import { log } from "@/lib/runtime/log";
import { explain } from "@/lib/runtime/outage-status";
import { ADDRESS_HEADER, CREDENTIAL_HEADERS, hasCredentials } from "@/lib/runtime/request-headers";
import { ENDPOINTS } from ".";
import type { Endpoint } from "./endpoint";

function isSameOrigin({ headers }: Request): boolean {
  const site = headers.get("sec-fetch-site");
  return site
    ? site === "same-origin"
    : URL.parse(headers.get("origin") ?? "")?.host === headers.get("host");
}

/**
 * By token, else by cookie. A browser sends cookies for other sites' forms too, so those count only
 * for reading.
 */
async function viewerOf(request: Request): Promise<Viewer> {
  const address = request.headers.get(ADDRESS_HEADER) ?? "";
  const authorization = request.headers.get("authorization");
  const [, token] = /^Bearer\s+(.*)$/i.exec(authorization ?? "") ?? [];
  if (token !== undefined) return { account: await accountOfToken(token.trim()), address };
  return ["GET", "HEAD"].includes(request.method) || isSameOrigin(request)
    ? currentViewer()
    : { account: null, address };
}

function paramsOf({ path }: Endpoint, segments: string[]): Record<string, string> | undefined {
  const parts = path.slice(1).split("/");
  const fits =
    parts.length === segments.length &&
    parts.every((part, at) => part.startsWith("{") || part === segments[at]);
  return fits
    ? Object.fromEntries(parts.map((part, at) => [part.slice(1, -1), segments[at]!]))
    : undefined;
}

async function answer(request: Request, segments: string[]): Promise<Response> {
  const method = request.method === "HEAD" ? "GET" : request.method;
  const found = ENDPOINTS.find((each) => each.method === method && paramsOf(each, segments));
  if (!found)
    throw new UserError(
      "not_found",
      `There is no route ${method} ${new URL(request.url).pathname}. See /api/v1/openapi.json.`,
    );
  const readBody = () =>
    request.json().catch(() => {
      throw new UserError("bad_request", "The body must be JSON.");
    });
  const viewer = await viewerOf(request);
  const call = {
    request,
    viewer,
    params: paramsOf(found, segments) as { slug: string; id: string; file: string },
    query: found.query ? readInput(found.query, fieldsOf(new URL(request.url).searchParams)) : {},
    body: found.body ? readInput(found.body, await readBody()) : {},
  };
  const result = await found.handle(call).catch((error: unknown) => {
    const isRefused = isUserError(error) && ["not_found", "unauthenticated"].includes(error.code);
    throw isRefused && sessionHasEnded(viewer)
      ? new UserError("unauthenticated", "Your session has ended. Sign in again.")
      : error;
  });
  // Parsing drops every key that the schema does not list, so nothing leaves by accident.
  return result instanceof Response
    ? result
    : Response.json(found.answer!.parse(result), { status: found.status });
}

function errorResponse(error: unknown): Response {
  const explained = explain(error);
  if (!explained) {
    log.error({ err: error }, "an API request failed");
    return Response.json(
      { error: { code: "internal", message: INTERNAL_MESSAGE } },
      { status: 500 },
    );
  }
  const { code, message, choices, retryAfterSeconds } = explained;
  return Response.json(
    { error: { code, message, choices } },
    {
      status: ERROR_STATUS[code],
      headers: retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : {},
    },
  );
}

export async function dispatch(
  request: Request,
  { params }: { params: Promise<{ path: string[] }> },
): Promise<Response> {
  const response = await answer(request, (await params).path).catch(errorResponse);
  // This is for files. Visitors' other answers get their ETag from lib/server/reading.
  const isPublic =
    response.headers.has("etag") && !hasCredentials(Object.fromEntries(request.headers));
  response.headers.set("cache-control", isPublic ? "public, no-cache" : "private, no-store");
  if (isPublic) response.headers.set("vary", CREDENTIAL_HEADERS.join(", "));
  return response;
}
