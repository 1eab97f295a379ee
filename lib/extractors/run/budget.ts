import { ROUNDING } from "../../scoring";
import type { RunDocument } from "./documents";

/**
 * Keeps a run within its limit. A cost is known only afterwards, so a document is reckoned at the
 * highest cost per page seen so far, and until one is seen they go one at a time.
 */
export class Budget {
  /** Null until some document states a cost. */
  spent: number | null = null;
  /** The estimates for requests that reported no usage. */
  unmetered = 0;
  private dearestPage = 0;

  constructor(private limit = Infinity) {}

  add(costUsd: number | undefined, pages: number | null | undefined, unmeteredUsd = 0): void {
    if (costUsd !== undefined) this.spent = (this.spent ?? 0) + costUsd;
    this.unmetered += unmeteredUsd;
    this.notePrice(costUsd ?? unmeteredUsd, pages);
  }

  /** What another file of the same run has spent is not there to spend. */
  reserve(costUsd: number | undefined, pages: number | null | undefined, unmeteredUsd = 0): void {
    this.limit -= (costUsd ?? 0) + unmeteredUsd;
    this.notePrice(costUsd ?? unmeteredUsd, pages);
  }

  private notePrice(usd: number, pages: number | null | undefined): void {
    this.dearestPage = Math.max(this.dearestPage, usd / (pages || 1));
  }

  /** Whether what is left would pay for all of these. */
  covers(documents: RunDocument[]): boolean {
    if (this.limit === Infinity) return true;
    const left = this.limit - (this.spent ?? 0) - this.unmetered;
    if (this.spent === null && documents.length > 1) return false;
    const pages = documents.reduce((sum, document) => sum + (document.pages || 1), 0);
    return left > 0 && pages * this.dearestPage <= left + ROUNDING;
  }
}
