// The keys of the chunks that belong to an upload or a scoring.
export const uploadPrefix = (uploadId: string) => `upload/${uploadId}/`;

/** These two follow the upload's prefix. */
export const fileName = (index: number) => `file/${index}`;
export const predictionName = (digest: string) => `prediction/${digest.slice(0, 32)}`;

export const traceKey = (scoringId: string, position: number) => `trace/${scoringId}/${position}`;
export const scoresKey = (scoringId: string, position: number) => `scores/${scoringId}/${position}`;
export const fieldCountsKey = (scoringId: string) => `fields/${scoringId}`;

/** `documents` is a digest of the positions that were pooled. */
export const pooledKey = (scoringId: string, documents: string) =>
  `pooled/${scoringId}/${documents}`;

/** The counts of the combinations of some scorings. */
export const trialKey = (digest: string) => `trial/${digest}`;

/** An account's own benchmark shares no stored value, so that all can be counted, and deleted. */
export const ownPrefix = (benchmarkId: string) => `own/${benchmarkId}/`;

export const changePrefix = (changeId: string) => `change/${changeId}/`;

/** The text of a document's file lies beside the file. */
export const textKey = (fileKey: string) => `${fileKey}/text`;
