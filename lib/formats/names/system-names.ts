/** Names that differ only in case, spacing or invisible characters are one system. */
export function systemKeyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}

/** A name as part of an address. */
export function slugOf(name: string): string {
  const words = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g);
  return words?.join("-").slice(0, 50).replace(/-$/, "") ?? "";
}

// Ticks, shields and other pictures, but not the signs that names really hold.
const MARKS = /(?![©®™°№])[\p{So}\p{Co}\p{Me}√]\p{Variation_Selector}?/gu;

/** A typed name without anything that could pass for the site's mark of a verified one. */
export const withoutMarks = (name: string) => name.replace(MARKS, "").trim();
