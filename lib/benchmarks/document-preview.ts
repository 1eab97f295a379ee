import { notFound } from "../accounts/access";
import { UserError } from "../errors";
import { kindOf, previewKindOf } from "../formats/disk/file-kinds";
import { readValue } from "../store/chunks";
import { runTask } from "./run-task";
import type { DocumentInfo } from "./versions";

const MAX_SECONDS = 30;

/** A file that a browser cannot draw safely, as text and tables, or a picture's page, which may be turned. */
export async function previewOf({ fileKey, extension }: DocumentInfo, page: number, turns: number) {
  if (!fileKey) throw notFound("file");
  if (!previewKindOf(extension) && kindOf(extension) !== "image")
    throw new UserError("bad_request", `A .${extension} file has no preview. Ask for the file.`);
  const input = { chunks: await readValue(fileKey), extension, page, turns };
  return runTask("previewDocument", input, { lane: "large", seconds: MAX_SECONDS });
}
