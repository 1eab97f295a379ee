import { foldAccents } from "../../text/fold";
import { canonicalNumber, foldAmounts, SCALES } from "./amounts";
import { foldDatesInText } from "./dates";
import { LABELLED, NUMBERED } from "./vocabulary";

export interface Word {
  /**
   * In lower case. A number or date is canonical and stands in brackets, so that joining words
   * cannot merge two.
   */
  text: string;
  /** Written with a capital inside a sentence, as a name is, or standing where a label does. */
  capital: boolean;
}

export const isFigure = (word: Word | undefined) => word?.text.startsWith("[") ?? false;

// Every repeat is bounded, since the engine keeps a stack entry for each turn of one.
const DIGITS = String.raw`\d{1,400}`;
const GROUPED = String.raw`\d{1,3}(?:,\d\d){0,9}(?:,\d{3}){1,99}(?!\d)`;
const WORD = new RegExp(
  [
    // Dates, versions and the numbers of sections, in which 2.10 is not 2.1.
    String.raw`(?<literal>\d{4}-\d\d-\d\d(?!\d)|${DIGITS}(?:\.${DIGITS}){2,99}|(?<=(?:\b(?:${NUMBERED.join("|")})|§)[.:]? ?)${DIGITS}\.${DIGITS})`,
    String.raw`(?<sign>(?<![\p{L}\p{N}]|\d )-)?(?<number>(?:${GROUPED}|${DIGITS})(?:\.${DIGITS})?|(?<![\p{L}\p{N}.])\.${DIGITS})(?:(?:st|nd|rd|th)\b| ?(?<scale>thousand|million|billion|trillion|bn)\b)?`,
    // A grade, such as BBB-.
    String.raw`\b(?:[a-d]{1,3}|o)-(?=$|[,;)]| \()`,
    String.raw`\p{L}(?:\.\p{L}(?![\p{L}\p{M}])){1,20}`,
    String.raw`[\p{L}\p{M}]{1,400}(?:\+{1,2}|#(?!\d))?`,
    String.raw`[\p{N}%&<>=≠≤≥±☐☑☒✓✔✗✘↑↓▲▼]|(?<=\d)\+|(?<=[\p{L})] ?)\+(?= ?\.?\d)|(?<=\b\d)/(?=\d\d?\b)`,
  ].join("|"),
  "giu",
);

/**
 * Folding would run a raised digit or a fraction into the number before it, and spell a trade mark
 * out.
 */
function foldCharacters(text: string): string {
  if (!/[^ -_a-~]| {2}/.test(text)) return text.trim();
  return foldAccents(
    text
      .replace(/[™℠\u00ad]/g, "")
      .replace(/[’´`ʼ]/g, "'")
      .replace(/(?<=\d)(?=[²³¹⁰⁴-⁹¼-¾⅐-⅞])/g, " "),
  )
    .replace(/\s+/g, " ")
    .replace(/[‐-―−]/g, "-")
    .replaceAll("⁄", "/")
    .trim();
}

/**
 * Splits a text into words, with accents, dates and number formats folded. Its currencies are set
 * apart.
 */
export function readWords(source: string): { words: Word[]; currencies: string } {
  const amounts = foldAmounts(foldDatesInText(foldCharacters(source)));
  const text = amounts.text
    .replace(/\bcan't\b/gi, "cannot")
    .replace(/\bwon't\b/gi, "will not")
    .replace(/n't\b/gi, " not")
    .replace(/\b[Nn]o(?= \d[\d.,]{0,40}[ -]\p{Ll})/gu, "not")
    .replace(/\b0(?=\d:\d\d\b)(?<!:0)/g, "")
    .replaceAll("'", "");

  const words: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    const { literal, sign = "", number, scale = "" } = match.groups!;
    const figure =
      literal ?? (number && sign + canonicalNumber(number, SCALES[scale.toLowerCase()] ?? 0));
    const opensSentence =
      match.index === 0 || /[.!?:] $/.test(text.slice(match.index - 2, match.index));
    const isLabel =
      match[0].length === 1 &&
      (LABELLED.has(words.at(-1)?.text ?? "") ||
        /^. (?:shares|notes|bonds|units)\b/i.test(text.slice(match.index, match.index + 9)));
    words.push({
      text: figure
        ? `[${figure}]`
        : match[0].toLowerCase().replaceAll(".", "").replaceAll("ς", "σ"),
      capital: isLabel || (!opensSentence && /^\p{Lu}/u.test(match[0])),
    });
  }
  return { words, currencies: amounts.currencies };
}
