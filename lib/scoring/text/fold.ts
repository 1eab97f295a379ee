// Python, in which the published scorer is written, also counts the four separator controls as
// white space.
// eslint-disable-next-line no-control-regex
const SPACE_RUN = /[\t-\r\u001c- \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;
const UNTIDY = /[^ -~]|^ | $| {2}/;

/** Folds runs of white space and trims the ends. */
export function foldSpace(text: string): string {
  return UNTIDY.test(text) ? text.replace(SPACE_RUN, " ").replace(/^ | $/g, "") : text;
}

/** A form that is equal exactly when Unicode's full case folding is. Dotless i has no folding. */
export function foldCase(text: string): string {
  return text.replace(/[^ı]+/g, (run) => run.toLowerCase().toUpperCase());
}

const UNDECOMPOSED: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ð: "d",
  Þ: "Th",
  Ð: "D",
  Ø: "O",
  Ł: "L",
  Đ: "D",
  Æ: "AE",
  Œ: "OE",
};

/**
 * Drops accents and splits ligatures. The marks of scripts in which they are letters, such as kana,
 * stay, and so does the stroke of ≠.
 */
export function foldAccents(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u0337\u0339-\u036f]/g, "")
    .replace(/[øłđıßæœþðÞÐØŁĐÆŒ]/g, (letter) => UNDECOMPOSED[letter]!)
    .normalize("NFC");
}

const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in a run from 0 to 9, and some runs adjoin. */
function digitValue(digit: string): string {
  const point = digit.codePointAt(0)!;
  let first = point;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((point - first) % 10);
}

/** Writes any script's digits, and the marks between Arabic ones, in ASCII. */
export function foldDigits(text: string): string {
  return text
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replaceAll("٫", ".")
    .replaceAll("٬", ",");
}

/** For reading a number, date or time: one kind each of digit, dash and space, and none unseen. */
export function foldPrinted(text: string): string {
  if (!UNTIDY.test(text)) return text;
  // Compatibility forms would run a raised digit or a fraction into the number before it.
  const plain = text.replace(/[^\p{No}]{1,1000}/gu, (run) => run.normalize("NFKC"));
  return foldSpace(
    foldDigits(plain)
      .replace(/\p{Cf}/gu, "")
      .replace(/[‐-―−]/g, "-"),
  );
}
