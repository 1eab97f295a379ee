/** Names that differ only in case, spacing or invisible characters are one system. */
export function systemKeyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}
