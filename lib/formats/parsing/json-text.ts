import { createScanner, printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "../../errors";
import { exactNumber, type Json } from "../../json/value";
import { pastLimit } from "../disk/limits";
import { findRepeatedKey, type RepeatedKey } from "./repeated-keys";
import { decodeText } from "./text";

export type BrokenCause = "empty" | "cut off" | "trailing comma" | "NaN" | "other";

export interface Broken {
  cause: BrokenCause;
  /** Counted from 1 within the text. */
  line: number;
  detail: string;
}

export type Parsed = { value: Json; broken?: undefined } | { broken: Broken };

export const NAN_DETAIL = "it holds NaN or Infinity, which JSON lacks; write null";

// Written out, the engine skips through the text several times faster than with \d{16}.
const LONG_INTEGER = new RegExp(`(?:^|[\\s:,[-])${"\\d".repeat(16)}`);

/** A start for strings that stand in for other values, which the text itself does not hold. */
export function markFor(text: string): string {
  let mark = "mark:";
  while (text.includes(mark)) mark = `${mark.length}${mark}`;
  return mark;
}

/** `JSON.parse` rounds integers past 2^53, so those travel through it as marked strings. */
function parseExactly(text: string): Json {
  const mark = markFor(text);
  const scanner = createScanner(text, true);
  const pieces: string[] = [];
  let copied = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    const digits = /^(-?\d{16,400})(?:\.0+)?$/.exec(token)?.[1];
    if (!digits) continue;
    pieces.push(text.slice(copied, scanner.getTokenOffset()), `"${mark}${digits}"`);
    copied = scanner.getPosition();
  }
  return JSON.parse(pieces.join("") + text.slice(copied), (_, value: unknown) =>
    typeof value === "string" && value.startsWith(mark) && /^-?\d+$/.test(value.slice(mark.length))
      ? exactNumber(BigInt(value.slice(mark.length)))
      : value,
  ) as Json;
}

function diagnose(text: string): Broken {
  const end = text.trimEnd().length;
  if (!end) return { cause: "empty", line: 1, detail: "it is empty" };
  let fault = { code: "InvalidSymbol", offset: 0, length: 0, line: 0 };
  let depth = 0;
  const found = new Error();
  try {
    const onError = (code: number, offset: number, length: number, line: number) => {
      fault = { code: printParseErrorCode(code), offset, length, line };
      throw found;
    };
    const enter = () => void depth++;
    const leave = () => void depth--;
    visit(
      text,
      { onError, onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave },
      { disallowComments: true },
    );
  } catch (error) {
    if (error !== found) throw error;
  }
  const { code, offset, length } = fault;
  const line = fault.line + 1;
  const here = text.slice(offset, offset + 30);
  if (/^-?(NaN|Infinity)/.test(here)) return { cause: "NaN", line, detail: NAN_DETAIL };
  if (/^[\]}]/.test(here) && text.slice(0, offset).trimEnd().endsWith(",")) {
    return { cause: "trailing comma", line, detail: "it has a trailing comma" };
  }
  if (/^\s*[[{]/.test(text) && /^('|(True|False|None)\b)/.test(here)) {
    const detail =
      "it is written as Python prints a dict, which is not JSON; save it with json.dumps";
    return { cause: "other", line, detail };
  }
  const endsInToken =
    depth > 0 &&
    offset + length >= end &&
    /^(Unexpected|Invalid(Symbol|Unicode|Escape))/.test(code);
  if (offset >= end ? /^\s*[[{]/.test(text) : endsInToken)
    return { cause: "cut off", line, detail: "it is cut off before its end" };
  return { cause: "other", line, detail: `it is not JSON at ${JSON.stringify(here)}` };
}

/** Blanks out a Markdown fence, so that line numbers stay. A cut-off answer has no closing one. */
function withoutFence(text: string): string {
  const opening = /^(\s*)(`{3,9}|~{3,9})[ \t]*(?:json[lc5]?|[a-z]+(?=[ \t]*\r?\n))?/i.exec(text);
  if (!opening) return text;
  const body = text.slice(opening[0].length).trimEnd();
  return opening[1] + (body.endsWith(opening[2]!) ? body.slice(0, -opening[2]!.length) : body);
}

/** Repeated keys are looked for only if there is someone to tell. */
export function parseJson(
  source: string,
  name: string,
  onRepeatedKey?: (repeat: RepeatedKey) => void,
): Parsed {
  const text = withoutFence(source.replace(/^\uFEFF/, ""));
  try {
    let value: Json;
    try {
      value = JSON.parse(text) as Json;
    } catch {
      return { broken: diagnose(text) };
    }
    const repeat = onRepeatedKey && findRepeatedKey(text, value);
    if (repeat) onRepeatedKey(repeat);
    return { value: LONG_INTEGER.test(text) ? parseExactly(text) : value };
  } catch (error) {
    throw error instanceof RangeError ? pastLimit("depth", name) : error;
  }
}

/** Text that stops inside a character is cut off, not in another encoding. */
function withoutHalfCharacter(bytes: Uint8Array): Uint8Array {
  let lead = bytes.length - 1;
  while (bytes.length - lead < 3 && bytes[lead]! >> 6 === 0b10) lead--;
  // A character's first byte starts with as many ones as the character has bytes.
  const whole = Math.clz32(~(bytes[lead]! << 24));
  return whole <= 4 && bytes.length - lead < whole ? bytes.subarray(0, lead) : bytes;
}

export function decodeJsonText(bytes: Uint8Array, name: string): string {
  return decodeText(withoutHalfCharacter(bytes), name);
}

export function parseJsonBytes(
  bytes: Uint8Array,
  name: string,
  onRepeatedKey?: (repeat: RepeatedKey) => void,
): Parsed {
  return parseJson(decodeJsonText(bytes, name), name, onRepeatedKey);
}

/** For files in which a fault stops the whole job. */
export function requireJson(
  source: Uint8Array | string,
  name: string,
  onRepeatedKey?: (repeat: RepeatedKey) => void,
): Json {
  const text = typeof source === "string" ? source : decodeJsonText(source, name);
  const parsed = parseJson(text, name, onRepeatedKey);
  if (parsed.broken)
    throw new UserError(
      "bad_input",
      `${name}, line ${parsed.broken.line}: ${parsed.broken.detail}.`,
    );
  return parsed.value;
}

/** For ground truth that people write themselves, where either of a key's values could be meant. */
export const refuseRepeatedKey =
  (name: string) =>
  ({ key }: RepeatedKey): never => {
    const quoted = JSON.stringify(key.slice(0, 200));
    throw new UserError(
      "bad_input",
      `${name} has the key ${quoted} twice in one object. Keep one.`,
    );
  };

export const requireUniqueKeys = (source: Uint8Array | string, name: string): Json =>
  requireJson(source, name, refuseRepeatedKey(name));
