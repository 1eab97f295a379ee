interface Waiter {
  account: string;
  admit(): void;
}

/**
 * Shares places among accounts. Anyone may take one of `size` places. Past those, `spare` more are
 * kept for accounts that hold none, so that one account, whatever it sends, delays no other.
 */
export class Turns {
  /** An account for each place that is taken. */
  private readonly holders: string[] = [];
  private waiting: Waiter[] = [];

  constructor(
    private readonly size: number,
    private readonly spare: number,
  ) {}

  /** Waits for a place, and returns the way to give it up. */
  async take(account: string, signal?: AbortSignal): Promise<() => void> {
    signal?.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const leave = () => {
        this.waiting = this.waiting.filter((each) => each !== waiter);
        reject(signal!.reason);
      };
      const admit = () => {
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      const waiter = { account, admit };
      signal?.addEventListener("abort", leave, { once: true });
      this.waiting.push(waiter);
      this.admitNext();
    });
    return () => this.release(account);
  }

  private release(account: string): void {
    this.holders.splice(this.holders.indexOf(account), 1);
    // The account has had its turn, so the rest of its work goes to the back.
    const own = this.waiting.filter((each) => each.account === account);
    this.waiting = [...this.waiting.filter((each) => each.account !== account), ...own];
    this.admitNext();
  }

  private heldBy({ account }: Waiter): number {
    return this.holders.filter((each) => each === account).length;
  }

  /** The first in line among those who hold the fewest places. */
  private admitNext(): void {
    if (!this.waiting.length) return;
    const next = this.waiting.reduce((a, b) => (this.heldBy(b) < this.heldBy(a) ? b : a));
    const places = this.heldBy(next) ? this.size : this.size + this.spare;
    if (this.holders.length >= places) return;
    this.waiting.splice(this.waiting.indexOf(next), 1);
    this.holders.push(next.account);
    next.admit();
    this.admitNext();
  }
}
