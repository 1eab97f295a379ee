/** What a reader gives for a text with two readings, when it is not told which is usual. */
export const AMBIGUOUS = Symbol("ambiguous");
export type Ambiguous = typeof AMBIGUOUS;
