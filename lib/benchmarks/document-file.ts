import { streamChunks } from "../store/chunks";
import { CHUNK_SIZE, decompress } from "../store/packing";
import type { DocumentInfo } from "./versions";

/** Null if the document came without a file. */
export const fileExtension = ({
  fileKey,
  extension,
}: Pick<DocumentInfo, "fileKey" | "extension">) => (fileKey ? extension : null);

/** The bytes of a document's file from `start` up to `end`. */
export async function* fileBytes(
  { fileKey, fileSize }: Pick<DocumentInfo, "fileKey" | "fileSize">,
  start = 0,
  end = fileSize!,
): AsyncIterable<Uint8Array> {
  let offset = start - (start % CHUNK_SIZE);
  for await (const chunk of streamChunks(fileKey!, offset / CHUNK_SIZE)) {
    yield decompress(chunk).subarray(Math.max(0, start - offset), end - offset);
    if ((offset += CHUNK_SIZE) >= end) return;
  }
}
