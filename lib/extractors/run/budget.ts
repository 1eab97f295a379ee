import { ROUNDING } from "../../scoring";

/** What is left under the cap would not pay for a request. */
export class CapReached extends Error {
  override name = "CapReached";
}

/**
 * Keeps a run under its cap. Invariant: what is spent, plus what is held for requests under way,
 * never passes the cap, so long as no request costs more than was held for it.
 */
export class Budget {
  private readonly holds = new Map<object, number>();
  private queue: Promise<unknown> = Promise.resolve();
  private onChange = () => {};
  /** The largest factor by which a request has cost more than its stated worst. */
  private overrun = 1;
  /** The least cap that the dearest of the refused requests would have fitted. */
  capNeeded?: number;

  constructor(
    private readonly cap: number,
    private spent: number,
  ) {}

  get isCapped(): boolean {
    return this.cap !== Infinity;
  }

  get isSpent(): boolean {
    return this.spent > this.cap + ROUNDING;
  }

  private get left(): number {
    let left = this.cap - this.spent;
    for (const usd of this.holds.values()) left -= usd * this.overrun;
    return left / this.overrun;
  }

  /**
   * Holds `worstUsd`, first come first served. If it does not fit even when nothing else is held,
   * it holds what is left, provided that is `leastUsd` or more.
   */
  hold(holder: object, worstUsd: number, leastUsd: number): Promise<number> {
    const granted = this.queue.then(async () => {
      const fits = (usd: number) => usd <= this.left + ROUNDING;
      while (!fits(worstUsd) && this.holds.size)
        await new Promise<void>((resolve) => (this.onChange = resolve));
      if (!fits(leastUsd)) {
        this.capNeeded = Math.max(this.capNeeded ?? 0, this.spent + leastUsd * this.overrun);
        throw new CapReached();
      }
      const usd = fits(worstUsd) ? worstUsd : this.left;
      this.holds.set(holder, usd);
      return usd;
    });
    this.queue = granted.catch(() => {});
    return granted;
  }

  /** Takes over a sum that an earlier run held, and that has counted as spent until now. */
  resume(holder: object, usd: number): void {
    this.spent -= usd;
    this.holds.set(holder, usd);
  }

  /** Ends a hold, if there is one, with what it came to. */
  settle(holder: object, usd: number): void {
    const held = this.holds.get(holder);
    if (held) this.overrun = Math.max(this.overrun, usd / held);
    this.holds.delete(holder);
    this.spent += usd;
    this.onChange();
  }
}
