import { foldAccents, foldDigits } from "../../text/fold";

const SAME_SIGNS: Record<string, string> = {
  "×": "x",
  "⁄": "/",
  "٪": "%",
  "⩽": "≤",
  "⩾": "≥",
  "∼": "~",
  "〜": "~",
};
const SAME_SIGN = new RegExp(`[${Object.keys(SAME_SIGNS).join("")}]`, "g");
/** In Cyrillic these are letters of their own, not accented ones. */
const OUTSIDE_OWN_LETTERS = /[^йЙїЇўЎ]{1,1000}/g;

/**
 * Gives one form to characters that mean the same. Folding alone would run a raised digit or a
 * fraction into the number before it, and spell a trade mark out.
 */
export function foldCharacters(text: string): string {
  if (!/[^ -_a-~]| {2}/.test(text)) return text.trim();
  return foldDigits(text)
    .normalize("NFC")
    .replace(/[™℠®©\u00ad]|\ufe0f/g, "")
    .replace(/[’´`ʼ′]/g, "'")
    .replace(/[”″]/g, '"')
    .replace(/\bN[°º]/gi, "No")
    .replace(/º(?= ?[CF]\b)/g, "°")
    .replace(/(?<=\d)(?=[²³¹⁰⁴-⁹])|(?=⁻)/g, "^")
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
    .replaceAll("₨", "Rs ")
    .replace(OUTSIDE_OWN_LETTERS, foldAccents)
    .replace(/\s+/g, " ")
    .replace(/[‐-―−]/g, "-")
    .replace(SAME_SIGN, (sign) => SAME_SIGNS[sign]!)
    .trim();
}

/**
 * Each accented word, by its plain form. Accents may be lost, but other accents make another word,
 * as in Hùng and Hưng.
 */
export function accentedWords(text: string): [plain: string, accented: string][] {
  if (!/[^ -~]/.test(text)) return [];
  const words = text.normalize("NFKC").match(/[\p{sc=Latin}\p{M}]{1,400}/gu) ?? [];
  return words
    .filter((word) => /[^ -~İ]/.test(word))
    .map((word) => [foldAccents(word).toLowerCase(), word.replaceAll("İ", "i").toLowerCase()]);
}
