import { extensionOf, isTiff, kindOf, withExtension, withoutExtension } from "../disk/file-kinds";
import { readBytes, type SourceFile } from "../disk/files";
import { groupBy } from "../../group-by";
import { loose } from "../disk/paths";
import { countPages } from "../disk/pdf";

export type Named = { name: string };

export const SIDECAR = /\.test\.json$/i;

export const JSON_FOLDER = "documents/";

export const isJson = (name: string) => /\.(json|jsonl|ndjson)$/i.test(name);

/**
 * Where a document's file lies among sidecars. JSON beside a sidecar is more likely an answer than
 * the document, so it has a folder of its own.
 */
export function documentPath(id: string, extension: string): string {
  const name = withExtension(id, extension);
  return isJson(name) ? JSON_FOLDER + name : name;
}

function preference({ name }: Named): number {
  const extension = extensionOf(name);
  if (isTiff(extension)) return 2;
  if (/^(txt|md|json)$/.test(extension)) return 4;
  return { pdf: 0, image: 1, other: 3 }[kindOf(extension)];
}

/** Of files for one document, the original: text beside a PDF or a scan was taken from it. */
export const bestFile = <T extends Named>(files: T[]): T | undefined =>
  files.toSorted((a, b) => preference(a) - preference(b))[0];

/** Finds a document's file by its path without the extension. */
export function documentFinder<T extends Named>(files: T[]): (path: string) => T | undefined {
  const byPath = groupBy(files, ({ name }) => loose(withoutExtension(name)));
  return (path) => {
    const found = byPath.get(loose(path)) ?? [];
    const exact = found.filter(({ name }) => withoutExtension(name) === path);
    return bestFile([...exact, ...found]);
  };
}

/**
 * A PDF's own count, and null if it cannot be read. Any other document has the pages that its
 * benchmark states, or else its own if it is a picture.
 */
export async function pagesOf(
  file: SourceFile | undefined,
  stated: number | undefined,
): Promise<number | null> {
  if (!file) return stated ?? null;
  const extension = extensionOf(file.name);
  if (kindOf(extension) === "pdf") return countPages(readBytes(file));
  if (stated !== undefined) return stated;
  if (!isTiff(extension)) return kindOf(extension) === "image" ? 1 : null;
  const { countPictures } = await import("../convert/picture");
  return countPictures(readBytes(file)).catch(() => null);
}
