import { z } from "zod";
import { messageOf, UserError } from "../../errors";
import { parseJsonBytes, requireJson } from "../../formats/json-text";
import { setting } from "../../settings";
import { retrier, retryAfterMs, Transient } from "../../sources/retry";
import type { Extractor } from "../extractor";
import { redact } from "../redact";
import { DocumentList } from "./documents";

const PAGE_SIZE = 100;

const Listing = z.object({
  documents: z.array(
    z.object({
      id: z.string(),
      pages: z.number().nullish(),
      hasPdf: z.boolean(),
      extension: z.string().nullish(),
    }),
  ),
  nextOffset: z.number().nullable(),
});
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

async function download(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  const token = setting("EXTRACTBENCH_TOKEN");
  let response: Response;
  let bytes: Uint8Array;
  try {
    response = await fetch(url, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      signal,
    });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    signal?.throwIfAborted();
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
  const loader = (id: string, extension: string) => async (stop?: AbortSignal) => ({
    schema: requireJson(await get("schema", { document: id }, stop), `The schema of ${id}`),
    file: await get(extension === "pdf" ? "pdf" : "file", { document: id }, stop),
  });

  const list = new DocumentList(extractor, limit);
  for (let offset: number | null = 0; offset !== null && !list.isFull;) {
    const bytes = await get("documents", { limit: String(PAGE_SIZE), offset: String(offset) });
    const listing: z.infer<typeof Listing> | undefined = readBody(Listing, bytes);
    if (!listing || (listing.nextOffset ?? Infinity) <= offset)
      throw new UserError(
        "bad_input",
        `${api}/documents is no list of documents. Check the board's address.`,
      );
    for (const { id, pages, hasPdf, extension: stated } of listing.documents) {
      const extension = hasPdf ? "pdf" : (stated ?? undefined);
      if (list.accepts(id, extension))
        list.documents.push({ id, extension, pages, load: loader(id, extension) });
    }
    offset = listing.nextOffset;
  }
  return list;
}
