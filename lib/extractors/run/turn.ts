import type { Extraction, JobIds, Turn } from "../extractor";
import type { Budget } from "./budget";
import { hasOpenJob, unsettled, type Pending, type RunStore } from "./store";

export interface Surroundings {
  store: RunStore;
  budget: Budget;
  stop: AbortSignal;
  onAccepted(): void;
}

const plus = (a: number | undefined, b: number | undefined) => (a ?? 0) + (b ?? 0) || undefined;

/** One document's account with the budget and the store. */
export class DocumentTurn implements Turn {
  readonly stop: AbortSignal;
  readonly isCapped: boolean;
  readonly onAccepted: () => void;
  readonly onRetry = () => void this.retries++;
  private pending: Pending;
  private retries = 0;

  constructor(
    private readonly id: string,
    input: string,
    private readonly around: Surroundings,
  ) {
    const { store, budget } = around;
    this.stop = around.stop;
    this.onAccepted = around.onAccepted;
    this.isCapped = budget.isCapped;
    const tries = (store.recorded.get(id)?.tries ?? 0) + 1;
    this.pending = unsettled(store, id) ?? { input, tries, lostUsd: 0 };
    if (hasOpenJob(this.pending)) budget.resume(this, this.pending.reservedUsd!);
  }

  get job(): JobIds | undefined {
    return this.pending.job;
  }

  private save(change: Partial<Pending>): Promise<void> {
    this.pending = { ...this.pending, ...change };
    return this.around.store.setPending(this.id, this.pending);
  }

  saveJob(job: JobIds): Promise<void> {
    return this.save({ job });
  }

  async reserve(worstUsd: number, leastUsd = worstUsd): Promise<number> {
    if (this.pending.reservedUsd !== undefined) return this.pending.reservedUsd;
    const { budget } = this.around;
    const reservedUsd = await budget.hold(this, worstUsd, leastUsd);
    if (this.stop.aborted) budget.settle(this, 0);
    this.stop.throwIfAborted();
    await this.save({ reservedUsd });
    return reservedUsd;
  }

  private async close(lostUsd: number): Promise<void> {
    await this.save({ reservedUsd: undefined, lostUsd: this.pending.lostUsd + lostUsd });
    this.around.budget.settle(this, lostUsd);
  }

  release(): Promise<void> {
    return this.close(0);
  }

  forfeit(): Promise<void> {
    return this.close(this.pending.reservedUsd ?? 0);
  }

  /** Ends the turn without a line. What is still set aside stays so, and counts as spent. */
  leave(): void {
    this.around.budget.settle(this, this.pending.reservedUsd ?? 0);
  }

  /** Writes the line, which carries the cost of earlier tries. Returns how far it passed its worst. */
  async finish(extraction: Extraction): Promise<number> {
    const { store, budget } = this.around;
    const { input, tries, reservedUsd, lostUsd } = this.pending;
    const before = store.recorded.get(this.id);
    const { cost_usd: cost, error } = extraction;
    const unknownUsd = cost === undefined ? reservedUsd : undefined;
    // An answer of unknown cost must not seem to have cost only what the failure before it did.
    const isCostKnown = cost !== undefined || (error && before?.costUsd !== undefined);
    const uncarriedUsd = isCostKnown ? undefined : before?.costUsd;
    await store.write(this.id, {
      ...extraction,
      cost_usd: isCostKnown ? (before?.costUsd ?? 0) + (cost ?? 0) : undefined,
      unmetered_usd: [lostUsd, unknownUsd, uncarriedUsd].reduce(plus, before?.unmeteredUsd),
      retries: plus(before?.retries, this.retries),
      tries: tries > 1 ? tries : undefined,
      date: new Date().toISOString(),
      input,
    });
    budget.settle(this, cost ?? unknownUsd ?? 0);
    return reservedUsd === undefined ? 0 : Math.max(0, (cost ?? 0) - reservedUsd);
  }
}
