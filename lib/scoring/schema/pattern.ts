import { RE2JS, RE2JSException } from "re2js";
import { SchemaError } from "../types";

export interface Pattern {
  source: string;
  /** Absent if the pattern cannot be matched in time proportional to the text. */
  matches: ((text: string) => boolean) | undefined;
}

/** Compiling takes time by the first, and each character of a text may take time by the second. */
const MAX_LENGTH = 10_000;
const MAX_INSTRUCTIONS = 10_000;
/** A compiled pattern keeps a cache of its own, of up to 8 MB. */
const MAX_REMEMBERED = 64;

const remembered = new Map<string, Pattern>();

/** JavaScript's engine only says whether the syntax is sound. It never runs the pattern. */
function parse(pattern: string): RegExp {
  // Schemas written for Python open with flags, name groups by ?P, and escape characters that a
  // Unicode pattern may not.
  const [opening = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(opening.length).replaceAll("(?P<", "(?<");
  for (const unicode of ["u", ""]) {
    try {
      return new RegExp(source, flags + unicode);
    } catch {
      continue;
    }
  }
  throw new SchemaError(`The pattern ${pattern} is not a regular expression.`);
}

/** An escape, a class, or a character that gives a pattern its structure. */
const STRUCTURE = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|[()|]/g;

/** Where each outermost group closes, or nothing if a `|` stands outside them all. */
function groupEnds(source: string): number[] {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(STRUCTURE)) {
    if (token === "|" && !depth) return [];
    if (token === "(") depth++;
    if (token === ")" && !--depth) ends.push(index);
  }
  return ends;
}

/**
 * RE2 has no lookaheads. But those that follow an opening `^`, as in Pydantic's pattern for a
 * decimal, are each a pattern of their own on the same text.
 */
function conditionsOf({ source, multiline }: RegExp): { source: string; wanted: boolean }[] {
  if (multiline || !source.startsWith("^")) return [{ source, wanted: true }];
  const conditions = [];
  let at = 1;
  for (const end of groupEnds(source)) {
    const opening = source.slice(at, at + 3);
    const isRepeated = /[*+?{]/.test(source.charAt(end + 1));
    if ((opening !== "(?=" && opening !== "(?!") || isRepeated) break;
    conditions.push({ source: `^(?:${source.slice(at + 3, end)})`, wanted: opening === "(?=" });
    at = end + 1;
  }
  return [...conditions, { source: `^${source.slice(at)}`, wanted: true }];
}

function linearMatcher(parsed: RegExp): Pattern["matches"] {
  if (parsed.source.length > MAX_LENGTH) return undefined;
  try {
    const checks = conditionsOf(parsed).map(({ source, wanted }) => {
      const translated = RE2JS.translateRegExp(new RegExp(source, parsed.flags));
      return { program: RE2JS.compile(translated, RE2JS.LOOKBEHINDS), wanted };
    });
    const size = checks.reduce((sum, { program }) => sum + program.programSize(), 0);
    if (size > MAX_INSTRUCTIONS) return undefined;
    return (text) => checks.every(({ program, wanted }) => program.test(text) === wanted);
  } catch (error) {
    // A backreference makes no sense in a piece of a pattern, which is a SyntaxError.
    if (error instanceof RE2JSException || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Schemas come from strangers, so their patterns are run by RE2, which never backtracks. */
export function compilePattern(pattern: string): Pattern {
  const known = remembered.get(pattern);
  if (known) return known;
  const parsed = parse(pattern);
  const compiled = { source: parsed.source, matches: linearMatcher(parsed) };
  if (remembered.size === MAX_REMEMBERED) remembered.clear();
  remembered.set(pattern, compiled);
  return compiled;
}
