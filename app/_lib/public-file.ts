import { ERROR_STATUS } from "@/lib/errors";
import type { Viewer } from "@/lib/accounts/viewer";
import { fieldsOf } from "@/lib/input";
import { explainOrThrow } from "@/lib/runtime/outage-status";
import { pngOf } from "@/lib/publication/pictures/draw";
import type { Picture } from "@/lib/publication/pictures/types";
import { ADDRESS_HEADER } from "@/lib/runtime/request-headers";

interface Call {
  /** Services fetch and keep these files, so they hold only what anyone may see. */
  visitor: Viewer;
  params: { slug: string; id: string };
  query: Record<string, unknown>;
}

/** The route of a file that is the same whoever asks for it. */
export function publicFile(type: string, make: (call: Call) => Promise<string | Uint8Array>) {
  return async function GET(request: Request, context: { params: Promise<unknown> }) {
    try {
      const content = await make({
        visitor: { account: null, address: request.headers.get(ADDRESS_HEADER) ?? "" },
        params: (await context.params) as Call["params"],
        query: fieldsOf(new URL(request.url).searchParams),
      });
      const contentType = typeof content === "string" ? `${type}; charset=utf-8` : type;
      return new Response(content as BodyInit, { headers: { "content-type": contentType } });
    } catch (error) {
      const { message, code, retryAfterSeconds } = explainOrThrow(error);
      const headers = retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : undefined;
      return new Response(message, { status: ERROR_STATUS[code], headers });
    }
  };
}

export const pictureFile = (read: (call: Call) => Promise<Picture>) =>
  publicFile("image/png", async (call) => pngOf(call.visitor, await read(call)));
