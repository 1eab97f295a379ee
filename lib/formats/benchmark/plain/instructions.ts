import type { SourceFile } from "../../files";
import { isProjectFile, sortFiles, toPart } from "./parts";

const INSTRUCTIONS = /(^|\/)(?:guidelines|instructions)\/(?=.*\.(?:txt|md)$)/i;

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
