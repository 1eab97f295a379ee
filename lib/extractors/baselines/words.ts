const FILLERS = new Set(
  "a an and as at by for from if in is it its of on or per s the to".split(" "),
);
const ABBREVIATIONS = new Map(
  Object.entries({
    "#": "number",
    "%": "percent",
    acct: "account",
    amt: "amount",
    no: "number",
    pct: "percent",
    qty: "quantity",
    tel: "phone",
    telephone: "phone",
    wt: "weight",
  }),
);

/** The words of a key, a label or a description, in the form in which they are compared. */
export function wordsOf(text: string): string[] {
  const words = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/\p{L}+|[#%]/gu);
  return (words ?? [])
    .filter((word) => !FILLERS.has(word))
    .map((word) => ABBREVIATIONS.get(word) ?? word.replace(/(?<=..[^s])s$/, ""));
}

/** Words that match share this much of their start. */
export const stemOf = (word: string) => word.slice(0, 3);

/** A word matches its own abbreviation: "desc" and "description". */
export function hasWord(words: string[], word: string): boolean {
  return words.some(
    (each) =>
      each === word ||
      (Math.min(each.length, word.length) >= 3 && (each.startsWith(word) || word.startsWith(each))),
  );
}

/** What a schema says of a field. */
export interface Naming {
  /** The words of its key. */
  key: string[];
  /** The words of the key of the object that holds it. */
  parent: string[];
  /** The words of its title and description. */
  hints: string[];
}

/**
 * From 0 to 1: how much of the key a label states, and how much of the label the schema accounts
 * for.
 */
export function likeness(label: string[], { key, parent, hints }: Naming): number {
  if (!label.length || !key.length) return 0;
  const stated = key.filter((word) => hasWord(label, word)).length / key.length;
  let explained = 0;
  for (const word of label)
    explained += hasWord(key, word) || hasWord(parent, word) ? 1 : hasWord(hints, word) ? 0.8 : 0;
  const namesParent = parent.some((word) => hasWord(label, word));
  return 0.5 * stated + (0.45 * explained) / label.length + (namesParent ? 0.05 : 0);
}
