import { MONTHS } from "@/lib/scoring";

const MAX_WORDS = 30;
const MAX_WORD_LENGTH = 60;
const OPENING_WORDS = 8;

// Letters that have capitals, since scripts without them often have no spaces either.
const WORD_START = String.raw`(?<![\p{Lu}\p{Ll}\p{N}])`;
const WORD_END = String.raw`(?![\p{Lu}\p{Ll}\p{N}])`;
const GAP = String.raw`[^\p{L}\p{N}]{0,6}`;
const HYPHENATION = String.raw`(?:-?\n)?`;

const wordsOf = (text: string) => text.normalize("NFKC").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Words with any punctuation between them, each of which may be broken over two lines. */
const phrase = (words: string[]) =>
  words
    .slice(0, MAX_WORDS)
    .map((word) => [...word].slice(0, MAX_WORD_LENGTH).join(/^\d+$/.test(word) ? "" : HYPHENATION))
    .join(GAP);

const pattern = (source: string) => new RegExp(source, "giu");

/**
 * A number as it may be printed: with its thousands grouped, a decimal comma, or trailing zeros.
 */
function numberSource(text: string): string {
  const [whole, fraction] = text.replace("-", "").split(".") as [string, string?];
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, "[,.' ’\u00a0]?");
  const rest = fraction ? `[.,]${fraction}0*` : "(?:[.,]0{1,2})?";
  return String.raw`(?<!\d[.,]?)${fraction && whole === "0" ? "0?" : grouped}${rest}(?![.,]?\d)`;
}

function dateSource(year: string, month: number, day: number): string {
  const name = `${MONTHS[month - 1]!.slice(0, 3)}[a-z]*`;
  const ordinal = `0?${day}(?:st|nd|rd|th)?`;
  const anyYear = `(?:${year.slice(0, 2)})?${year.slice(2)}`;
  const numbers = (...parts: string[]) => parts.join(" ?[-./] ?");
  const forms = [
    numbers(year, `0?${month}`, `0?${day}`),
    numbers(`0?${month}`, `0?${day}`, anyYear),
    numbers(`0?${day}`, `0?${month}`, anyYear),
    [name, ordinal, year].join(GAP),
    [`${ordinal}(?: day of| of)?`, name, anyYear].join(GAP),
  ];
  return `${WORD_START}(?:${forms.join("|")})${WORD_END}`;
}

/**
 * Ways to find a value, given as JSON, in a document's text, the surest first. There are none for
 * what a page does not print as it is, such as true, null or a record.
 */
export function patternsForValue(json: string): RegExp[] {
  if (/^-?\d{1,40}(\.\d+)?$/.test(json)) return [pattern(numberSource(json))];
  if (!json.startsWith('"')) return [];
  const [, year, month, day] = /^"(\d{4})-(0[1-9]|1[0-2])-(\d\d)"$/.exec(json) ?? [];
  if (year) return [pattern(dateSource(year, Number(month), Number(day)))];
  // A long value comes clipped, so it is not parsed. Its escapes are all white space or marks.
  const words = wordsOf(json.replace(/\\(u[\da-f]{4}|.)/g, " "));
  if (words.join("").length < 2) return [];
  const isWhole = words.length <= MAX_WORDS && words.at(-1)!.length <= MAX_WORD_LENGTH;
  const all = pattern(WORD_START + phrase(words) + (isWhole ? WORD_END : ""));
  return words.length > 2 * OPENING_WORDS
    ? [all, pattern(WORD_START + phrase(words.slice(0, OPENING_WORDS)))]
    : [all];
}

/** What a reader types is found as typed, whatever its capitals and spacing. */
export function patternsForQuery(query: string): RegExp[] {
  const characters = [...query.normalize("NFKC").replace(/\s/g, "")];
  const escaped = characters.map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
  return escaped.length ? [pattern(escaped.join(String.raw`\s{0,3}`))] : [];
}

/** A stretch of one piece of a page's text. */
export interface Span {
  piece: number;
  from: number;
  to: number;
}

/** Each match in a page's pieces of text, as the stretches of them that it covers. */
export function findSpans(pieces: string[], sought: RegExp, most: number): Span[][] {
  const matches: Span[][] = [];
  let piece = 0;
  let start = 0;
  for (const { index, 0: text } of pieces.join("").matchAll(sought)) {
    const end = index + text.length;
    const spans: Span[] = [];
    for (;;) {
      const { length } = pieces[piece]!;
      const span = { piece, from: Math.max(0, index - start), to: Math.min(length, end - start) };
      if (span.from < span.to) spans.push(span);
      if (start + length >= end) break;
      start += length;
      piece++;
    }
    if (matches.push(spans) === most) break;
  }
  return matches;
}
