import type { RunDocument } from "./documents";

/**
 * Keeps a run near its limit. A cost is known only afterwards, so documents under way are reckoned
 * at the highest cost per page seen so far, and until one is seen they go one at a time.
 */
export class Budget {
  /** Null until some document states a cost. */
  spent: number | null = null;
  private dearestPage = 0;

  constructor(private readonly limit = Infinity) {}

  add(costUsd: number | undefined, pages: number | null | undefined): void {
    if (costUsd === undefined) return;
    this.spent = (this.spent ?? 0) + costUsd;
    this.dearestPage = Math.max(this.dearestPage, costUsd / (pages || 1));
  }

  get exhausted(): boolean {
    return (this.spent ?? 0) >= this.limit;
  }

  /** Whether money would be left once these have been paid for. */
  hasRoomBeside(running: RunDocument[]): boolean {
    if (this.limit === Infinity || !running.length) return true;
    const pages = running.reduce((sum, document) => sum + (document.pages || 1), 0);
    return this.spent !== null && this.spent + pages * this.dearestPage < this.limit;
  }
}
