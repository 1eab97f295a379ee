export const predictionKey = (uploadId: string, document: string) =>
  `prediction/${uploadId}/${document}`;

export const traceKey = (scoringId: string, position: number) => `trace/${scoringId}/${position}`;
