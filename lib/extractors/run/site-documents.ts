import { z } from "zod";
import { isUserError, messageOf, UserError } from "../../errors";
import { parseJsonBytes, requireJson } from "../../formats/parsing/json-text";
import type { Json } from "../../json/value";
import { setting } from "../../runtime/settings";
import { send } from "../../sources/network";
import { retrier, retryAfterMs, Transient } from "../../sources/retry";
import type { Extractor } from "../extractor";
import { redact } from "../redact";
import { DocumentList, type RunDocument } from "./documents";

const PAGE_SIZE = 100;
const MAX_REDIRECTS = 10;

const Listing = z.object({
  documents: z.array(
    z.object({
      id: z.string(),
      pages: z.number().nullish(),
      hasPdf: z.boolean(),
      hasInstructions: z.boolean().optional(),
      extension: z.string().nullish(),
    }),
  ),
  nextOffset: z.number().nullable(),
});
type Listed = z.infer<typeof Listing>["documents"][number];
const Refusal = z.object({ error: z.object({ message: z.string() }) });

function readBody<T>(shape: z.ZodType<T>, bytes: Uint8Array): T | undefined {
  const parsed = parseJsonBytes(bytes, "The site's answer");
  return parsed.broken ? undefined : shape.safeParse(parsed.value).data;
}

function apiOf(address: string): string {
  const url = URL.parse(address);
  const [, prefix, slug] =
    /^(.*?)(?:\/api\/v1)?\/benchmarks\/([^/]+)\/?$/.exec(url?.pathname ?? "") ?? [];
  if (!url || !slug)
    throw new UserError(
      "bad_request",
      "A board's address looks like https://example.org/benchmarks/SLUG.",
    );
  return `${url.origin}${prefix}/api/v1/benchmarks/${slug}`;
}

/** A site may send http on to https, or to another name. The token stays with the first host. */
async function follow(address: string, token: string | undefined, signal?: AbortSignal) {
  const home = new URL(address);
  let url = home;
  for (let redirects = 0; ; redirects++) {
    const isHome = token && url.origin === home.origin;
    const headers: HeadersInit = isHome ? { authorization: `Bearer ${token}` } : {};
    const response = await send(url, { headers, signal });
    const location = response.headers.get("location");
    if (!location || response.ok || redirects === MAX_REDIRECTS) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
}

async function download(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  const token = setting("EXTRACTBENCH_TOKEN");
  let response: Response;
  let bytes: Uint8Array;
  try {
    response = await follow(url, token, signal);
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    signal?.throwIfAborted();
    if (isUserError(error)) throw error;
    throw new Transient(
      redact(
        `${new URL(url).origin} does not answer: ${messageOf((error as Error).cause ?? error)}`,
      ),
    );
  }
  if (response.ok) return bytes;
  const { status, statusText, headers } = response;
  const said = redact(
    `${url} answers ${status}: ${readBody(Refusal, bytes)?.error.message ?? statusText}`,
  );
  if (status === 429 || status >= 500)
    throw new Transient(said, retryAfterMs(Object.fromEntries(headers)));
  throw new UserError(
    "bad_input",
    token ? said : `${said}\nIf the board is private, set EXTRACTBENCH_TOKEN.`,
  );
}

/** The first documents of a board on a running site that an extractor takes. */
export async function siteDocuments(
  address: string,
  extractor: Pick<Extractor, "passesOver">,
  limit?: number,
  onNotice?: (message: string) => void,
): Promise<DocumentList> {
  const api = apiOf(address);
  const retry = retrier(onNotice);
  const get = (route: string, query: Record<string, string>, stop?: AbortSignal) =>
    retry(() => download(`${api}/${route}?${new URLSearchParams(query)}`, stop), stop).catch(
      (error) => {
        throw error instanceof Transient ? new UserError("unavailable", error.message) : error;
      },
    );
  function documentOf({ id, pages, hasInstructions }: Listed, extension: string): RunDocument {
    // The plan asks for these, and so does the document's turn.
    let schema: Json | undefined;
    let instructions: string | undefined;
    return {
      id,
      extension,
      pages,
      async brief(stop) {
        schema ??= requireJson(await get("schema", { document: id }, stop), `The schema of ${id}`);
        if (hasInstructions)
          instructions ??= Buffer.from(
            await get("instructions", { document: id }, stop),
          ).toString();
        return { schema, instructions };
      },
      load: (stop) => get(extension === "pdf" ? "pdf" : "file", { document: id }, stop),
    };
  }

  const list = new DocumentList(extractor, limit);
  for (let offset: number | null = 0; offset !== null && !list.isFull;) {
    const bytes = await get("documents", { limit: String(PAGE_SIZE), offset: String(offset) });
    const listing: z.infer<typeof Listing> | undefined = readBody(Listing, bytes);
    if (!listing || (listing.nextOffset ?? Infinity) <= offset)
      throw new UserError(
        "bad_input",
        `${api}/documents is no list of documents. Check the board's address.`,
      );
    for (const listed of listing.documents) {
      const extension = listed.hasPdf ? "pdf" : (listed.extension ?? undefined);
      if (list.accepts(listed.id, extension)) list.documents.push(documentOf(listed, extension));
    }
    offset = listing.nextOffset;
  }
  return list;
}
