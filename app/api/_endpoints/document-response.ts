import { createHash } from "node:crypto";
import mime from "mime";
import { fileBytes } from "@/lib/benchmarks/document-file";
import type { DocumentInfo } from "@/lib/benchmarks/versions";
import { kindOf, withExtension } from "@/lib/formats/disk/file-kinds";
import { holdsEtag } from "@/lib/runtime/request-headers";
import { fileResponse } from "./endpoint";

/**
 * Only a PDF or a plain picture is sent as what it is. With its real type, a user's HTML, SVG or
 * script could be made to run as part of the site.
 */
const mediaTypeOf = (extension: string) =>
  (kindOf(extension) !== "other" && mime.getType(extension)) || "application/octet-stream";

/** A document's file as an attachment, whole or the part that a Range header asks for. */
export function documentResponse(document: DocumentInfo, request: Request): Response {
  const { name, extension } = document;
  const size = document.fileSize!;
  const etag = `"${createHash("sha256").update(`${document.fileKey} ${extension}`).digest("base64url")}"`;
  if (holdsEtag(request.headers.get("if-none-match"), etag))
    return new Response(null, { status: 304, headers: { etag } });
  // A part of this file must not be joined to parts of one that it has replaced.
  const isSameFile = (request.headers.get("if-range") ?? etag) === etag;
  const range = (isSameFile && request.headers.get("range")) || "";
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(range) ?? [];
  const asked = [Number(first), Math.min(size, last ? Number(last) + 1 : size)] as const;
  const partial = asked[0] < asked[1];
  const [start, end] = partial ? asked : [0, size];
  const headers = {
    etag,
    "accept-ranges": "bytes",
    "content-length": String(end - start),
    ...(partial && { "content-range": `bytes ${start}-${end - 1}/${size}` }),
  };
  return fileResponse(
    fileBytes(document, start, end),
    mediaTypeOf(extension),
    withExtension(name, extension),
    { status: partial ? 206 : 200, headers },
  );
}
