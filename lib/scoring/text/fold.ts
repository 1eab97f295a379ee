// Python, in which the published scorer is written, also counts the four separator controls as white space.
// eslint-disable-next-line no-control-regex
const SPACE_RUN = /[\p{White_Space}\u001c-\u001f]+/gu;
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
  Ø: "O",
  Ł: "L",
  Đ: "D",
  Æ: "AE",
  Œ: "OE",
};

/** Drops accents and splits ligatures. The marks of scripts in which they are letters, such as kana, stay. */
export function foldAccents(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđıßæœØŁĐÆŒ]/g, (letter) => UNDECOMPOSED[letter]!)
    .normalize("NFC");
}
