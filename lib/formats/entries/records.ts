import { createScanner } from "jsonc-parser";
import { isNumber, isObject, type Json, type JsonObject } from "../../json/value";
import { linesOf, readBytes, type LineRange, type SourceFile } from "../files";
import type { Parsed } from "../json-text";
import { objectAt } from "../predictions/loose";
import { splitObjects } from "./split-objects";
import type { Entry, FormatContext } from "../predictions/types";

export const RECORD_EXAMPLE = '{"id": "folder/document", "output": {"total": 12.5}}';

export function isRecord(
  value: Json | undefined,
): value is JsonObject & { id: string | number | bigint } {
  return (
    isObject(value) &&
    (typeof value.id === "string" || isNumber(value.id)) &&
    ("output" in value || "error" in value)
  );
}

/** The keys that may name a document. The first whose value fits one counts. */
export const NAME_KEYS = ["id", "custom_id", "key", "request"];

function namesIn(value: Json | undefined): { key: string; name: string }[] {
  if (!isObject(value)) return [];
  return NAME_KEYS.flatMap((key) => {
    const name = key === "request" ? objectAt(value.request).example_id : value[key];
    return typeof name === "string" || isNumber(name) ? { key, name: String(name) } : [];
  });
}

/** The key by which a value names a document of the benchmark. */
export function fittingName(value: Json | undefined, { matches }: FormatContext) {
  return namesIn(value).find(({ name }) => matches(name).length);
}

/** Whether a value is meant for one document, even if the benchmark has none of that name. */
export function namesDocument(value: Json | undefined, context: FormatContext): boolean {
  return isRecord(value) || fittingName(value, context) !== undefined;
}

/** The name on a line that does not parse, so that the fault can be put on its document. */
export function salvageName(bytes: Buffer, { matches }: FormatContext): string | undefined {
  const text = bytes.toString();
  const scanner = createScanner(text, true);
  let name: string | undefined;
  // An id at any other depth is a key of the output itself.
  for (let depth = 0, before = ""; scanner.getPosition() < text.length;) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    const followsKey =
      depth === 1
        ? /^"(id|custom_id|key)":$/.test(before)
        : depth === 2 && before === '"example_id":';
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (followsKey && /^(?:\d+|".+")$/.test(token)) {
      name = scanner.getTokenValue();
      if (matches(name).length) return name;
    }
    before = token === ":" ? before + token : token;
  }
  // A stray quote in the output hides the rest of the line from the scanner.
  return name ?? /"id"\s*:\s*"([^"\\]{1,1000})"\s*}\s*$/.exec(text.slice(-1100))?.[1];
}

export function* fromValues(
  values: Json[],
  file: string,
  context: FormatContext,
  line?: number,
): Iterable<Entry> {
  for (const [at, value] of values.entries()) {
    // A batch line's `id` is the service's own, so a later key is the likelier name.
    const name = (fittingName(value, context) ?? namesIn(value).at(-1))?.name;
    if (name !== undefined)
      yield { name, file, line, item: line ? undefined : at + 1, value, isRecord: true };
    else
      context.report({
        file,
        message: `${line ? `Line ${line}` : `Item ${at + 1}`} needs an "id", and an "output" or an "error", as in ${RECORD_EXAMPLE}`,
      });
  }
}

function* readRange(
  file: SourceFile,
  range: LineRange,
  context: FormatContext,
  known?: Parsed,
): Iterable<Entry> {
  const { line } = range;
  const parsed = known ?? context.parse(readBytes(file, range), file.name, line);
  if (!parsed.broken) return yield* fromValues([parsed.value].flat(), file.name, context, line);
  if (parsed.broken.cause === "empty") return;
  const name = salvageName(readBytes(file, range), context);
  // The parser also counts a lone carriage return as a line's end, and within one line there is no
  // other.
  const broken = { ...parsed.broken, line: known ? line : line + parsed.broken.line - 1 };
  if (name) yield { name, file: file.name, line, broken };
  else
    context.report({
      file: file.name,
      message: `Line ${broken.line} names no document, and ${broken.detail}.`,
    });
}

/** Whether the next line is indented or starts with a key, as in a pretty-printed record. */
function continues(file: SourceFile, { end }: LineRange): boolean {
  return /^[\r\n]+([ \t]+\S|"[^"\n]*"\s*:)/.test(
    readBytes(file, { start: end, end: end + 256 }).toString(),
  );
}

function* readPrettyPrinted(
  file: SourceFile,
  from: LineRange,
  context: FormatContext,
): Iterable<Entry> {
  for (const piece of splitObjects(file, { ...from, end: file.size })) {
    if (piece.kind === "unclosed")
      context.report({
        file: file.name,
        message: `Line ${piece.line} opens a record that is never closed, so no later record is read.`,
      });
    yield* readRange(file, piece, context);
  }
}

/**
 * Whether a line that is no JSON value is still nothing but records, with the brackets and commas
 * of a list or without.
 */
function holdsOnlyObjects(file: SourceFile, range: LineRange): boolean {
  for (const { kind } of splitObjects(file, range)) if (kind === "stray") return false;
  return true;
}

/** Only a line that is one document's record, with nothing to report, is spared other threads. */
function parseLine(file: SourceFile, range: LineRange, context: FormatContext): Parsed {
  const problems = context.countProblems();
  const parsed = context.parse(readBytes(file, range), file.name, range.line);
  if (!context.sharedLines || parsed.broken || context.countProblems() > problems) return parsed;
  const own = fittingName(parsed.value, context);
  const [id, other] = own ? context.matches(own.name) : [];
  if (id !== undefined && other === undefined) context.sharedLines.tell(id);
  return parsed;
}

/**
 * Records, one a line if all is well. Other arrangements are looked for only once a line fails to
 * parse.
 */
export function* readRecords(file: SourceFile, context: FormatContext): Iterable<Entry> {
  for (const range of linesOf(file)) {
    const name = context.sharedLines?.next();
    if (name !== undefined) {
      yield { name, file: file.name, line: range.line, isElsewhere: true };
      continue;
    }
    const parsed = parseLine(file, range, context);
    if (!parsed.broken || !holdsOnlyObjects(file, range))
      yield* readRange(file, range, context, parsed);
    else
      for (const piece of splitObjects(file, range)) {
        if (piece.kind === "unclosed" && continues(file, piece))
          return yield* readPrettyPrinted(file, piece, context);
        yield* readRange(file, piece, context);
      }
  }
}
