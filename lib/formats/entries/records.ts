import { createScanner } from "jsonc-parser";
import { lookUp } from "../../json/path";
import { isNumber, isObject, type Json, type JsonObject } from "../../json/value";
import { linesOf, readBytes, type LineRange, type SourceFile } from "../disk/files";
import type { Parsed } from "../parsing/json-text";
import { objectAt, objectsAt } from "../predictions/loose";
import { Shape } from "../predictions/answer/shape";
import { NAME_KEYS } from "./key-names";
import { splitObjects } from "./split-objects";
import { FLAGS, type Entry, type FormatContext } from "./types";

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

const keysOf = ({ idKey }: FormatContext) => (idKey ? [idKey] : NAME_KEYS);

function namesIn(value: Json | undefined, context: FormatContext) {
  if (!isObject(value)) return [];
  return keysOf(context).flatMap((key) => {
    const name = lookUp(value, key === "request" ? "request.example_id" : key);
    return typeof name === "string" || isNumber(name) ? { key, name: String(name) } : [];
  });
}

/** The key by which a value names a known document. */
export function fittingName(value: Json | undefined, context: FormatContext) {
  return namesIn(value, context).find(({ name }) => context.matches(name).length);
}

/** The name that a record means, although no known document has it. */
function likeliestName(value: Json, context: FormatContext) {
  const names = namesIn(value, context);
  if (names.length < 2) return names[0];
  const isField = (key: string) =>
    context.side === "truth" && context.schemas().some((each) => Shape.of(each).declares(key));
  // A batch line's `id` is the service's own.
  const batchName = names.find(({ key }) => key === "custom_id" || key === "request");
  return batchName ?? names.find(({ key }) => !isField(key)) ?? names[0];
}

/** Whether a value is meant for one document. Ground truth may name one that nothing else does. */
export function namesDocument(value: Json | undefined, context: FormatContext): boolean {
  if (context.side === "truth" || context.idKey) return namesIn(value, context).length > 0;
  return isRecord(value) || fittingName(value, context) !== undefined;
}

/** The other keys that could name a record's document, for the user to pick from. */
export function otherNameKeys(
  value: Json | undefined,
  { matches }: Pick<FormatContext, "matches">,
) {
  return Object.entries(objectAt(value)).flatMap(([key, name]) =>
    (typeof name === "string" || isNumber(name)) && matches(String(name)).length ? key : [],
  );
}

/** The keys by which a list's first two records name two documents. */
function nameKeysOfList(value: Json | undefined, context: FormatContext): string[] {
  const [first, second] = objectsAt(value);
  const ofSecond = otherNameKeys(second, context);
  return otherNameKeys(first, context).filter(
    (key) => ofSecond.includes(key) && first![key] !== second![key],
  );
}

/** Says which key to pick, if a record that names no document, or a list of them, has one that would. */
export function suggestNameKey(value: Json | undefined, context: FormatContext): string {
  const lists = [value, ...Object.values(objectAt(value))];
  const [key] = [
    ...otherNameKeys(value, context),
    ...lists.flatMap((list) => nameKeysOfList(list, context)),
  ];
  const flag = FLAGS[context.side].idKey;
  return key ? ` Its key "${key.slice(0, 100)}" fits one: pick that as the id (${flag}).` : "";
}

/** The name on a line that does not parse, so that the fault can be put on its document. */
export function salvageName(bytes: Buffer, context: FormatContext): string | undefined {
  const keys = new Set(keysOf(context).map((key) => `"${key}":`));
  const text = bytes.toString();
  const scanner = createScanner(text, true);
  let name: string | undefined;
  // An id at any other depth is a key of the output itself.
  for (let depth = 0, before = ""; scanner.getPosition() < text.length;) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    const followsKey = depth === 1 ? keys.has(before) : depth === 2 && before === '"example_id":';
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (followsKey && /^(?:\d+|".+")$/.test(token)) {
      name = scanner.getTokenValue();
      if (context.matches(name).length) return name;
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
  { line, reread }: Pick<Entry, "line" | "reread"> = {},
): Iterable<Entry> {
  for (const [at, value] of values.entries()) {
    const named = fittingName(value, context) ?? likeliestName(value, context);
    const item = line ? undefined : at + 1;
    if (named) {
      const { name, key: nameKey } = named;
      yield { name, nameKey, file, line, item, value, reread, isRecord: true };
      continue;
    }
    const advice =
      suggestNameKey(value, context) ||
      ` It needs an "${context.idKey ?? "id"}", as in ${RECORD_EXAMPLE}`;
    const subject = line ? `Line ${line}` : `Item ${item}`;
    context.report({
      file,
      message: `${subject} names no document.${advice}`,
      idKeys: otherNameKeys(value, context),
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
  if (!parsed.broken) {
    const reread = Array.isArray(parsed.value) ? undefined : () => readBytes(file, range);
    return yield* fromValues([parsed.value].flat(), file.name, context, { line, reread });
  }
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
