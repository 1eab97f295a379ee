import { blocksOf, type LineRange, type SourceFile } from "../disk/files";
import { checkLimit } from "../disk/limits";

export interface Piece extends LineRange {
  /** An object that is never closed runs to the end. Stray text runs to the end of its line. */
  kind: "object" | "unclosed" | "stray";
}

const [NEWLINE, QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('\n"\\{}');
const BETWEEN_OBJECTS = new Set(Buffer.from(" \t\r\n[],\uFEFF"));

/**
 * Where the outermost objects lie, whether they stand in a list or one after another. Nothing is
 * parsed, so that a broken object costs only itself: braces are counted outside strings, and a
 * string ends with its line at the latest.
 */
export function* splitObjects(
  file: SourceFile,
  within: LineRange = { start: 0, end: file.size, line: 1 },
): Iterable<Piece> {
  let { line } = within;
  let open: Omit<Piece, "end"> | undefined;
  let depth = 0;
  let inString = false;
  let escaped = false;
  for (const { block, offset } of blocksOf(file, within)) {
    for (let at = 0; at < block.length; at++) {
      const byte = block[at]!;
      if (byte === NEWLINE) {
        line++;
        inString = escaped = false;
        if (open?.kind !== "stray") continue;
        yield { ...open, end: offset + at };
        open = undefined;
      } else if (!open) {
        if (!BETWEEN_OBJECTS.has(byte))
          open = { start: offset + at, line, kind: byte === OPEN ? "unclosed" : "stray" };
        depth = 1;
      } else if (open.kind === "stray") {
        continue;
      } else if (inString) {
        inString = escaped || byte !== QUOTE;
        escaped = !escaped && byte === BACKSLASH;
      } else if (byte === QUOTE) {
        inString = true;
      } else if (byte === OPEN) {
        depth++;
      } else if (byte === CLOSE && --depth === 0) {
        yield { ...open, end: offset + at + 1, kind: "object" };
        open = undefined;
      }
    }
    if (open)
      checkLimit(
        "document",
        offset + block.length - open.start,
        `${file.name}, line ${open.line},`,
      );
  }
  if (open) yield { ...open, end: within.end };
}
