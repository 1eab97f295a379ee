import type { SourceFile } from "../disk/files";
import { sheets } from "../sheets/read";
import { jsonFiles, jsonLines, textFiles } from "./json-files";
import type { Entry, Format, FormatContext } from "./types";

/** What predictions and ground truth may both come as. The first to claim a file reads it. */
const FORMATS = [jsonLines, sheets, jsonFiles, textFiles];

/** A reader of files into entries, which gives nothing for a file in no known format. */
export function entryReader(context: FormatContext, before: Format[] = []) {
  const readers = [...before, ...FORMATS].map((format) => format(context));
  return (file: SourceFile): Iterable<Entry> | undefined => {
    for (const read of readers) {
      const entries = read(file);
      if (entries) return entries;
    }
  };
}
