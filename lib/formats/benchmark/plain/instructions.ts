import { count } from "../../../display";
import { UserError } from "../../../errors";
import { readBytes, type SourceFile } from "../../disk/files";
import { decodeText } from "../../parsing/text";
import { isProjectFile, sortFiles, toPart } from "./parts";

const INSTRUCTIONS = /(^|\/)(?:guidelines|instructions)\/(?=.*\.(?:txt|md)$)/i;

/** In characters, for a run's own and for a document's. */
export const MAX_INSTRUCTIONS = 100_000;

/** Where a download puts a document's instructions. */
export const instructionsPath = (id: string) => `instructions/${id}.txt`;

export function readInstructions(file: SourceFile): string {
  const text = decodeText(readBytes(file), file.name).trim();
  if (text.length <= MAX_INSTRUCTIONS) return text;
  throw new UserError(
    "too_large",
    `${file.name} is too long: instructions may have ${count(MAX_INSTRUCTIONS)} characters.`,
  );
}

/**
 * The files such as `guidelines/ID.txt`, by their document's key. Such a folder holds documents
 * instead if the benchmark has none elsewhere, or if nothing else has a file's name.
 */
export function findInstructions(files: SourceFile[]): Map<string, SourceFile> {
  const candidates = files.filter(({ name }) => INSTRUCTIONS.test(name));
  if (!candidates.length) return new Map();
  const others = sortFiles(files.filter(({ name }) => !INSTRUCTIONS.test(name)));
  const keys = new Set(others.map(({ key }) => key));
  const hasDocuments = others.some(
    ({ role, file }) => role === "document" && !isProjectFile(file.name),
  );
  return new Map(
    candidates.flatMap((file) => {
      const { key } = toPart(file, "document", file.name.replace(INSTRUCTIONS, "$1"));
      return hasDocuments && keys.has(key) ? [[key, file] as const] : [];
    }),
  );
}
