export const predictionKey = (uploadId: string, document: string) => `prediction/${uploadId}/${document}`;

export const traceKey = (scoringId: string, position: number) => `trace/${scoringId}/${position}`;

/** Names that differ only in case, spacing or invisible characters are one system. */
export function systemKeyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}
