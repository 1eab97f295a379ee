import { LRUCache } from "lru-cache";
import type { Answer } from "./render";

const MAX_BYTES = 48 << 20;
const MAX_ANSWER_BYTES = 8 << 20;
const OVERHEAD_BYTES = 2048;
/** Only for what follows the clock, such as the date on a report. */
const MAX_AGE_MS = 5 * 60_000;

interface Source {
  key: string;
  stamp(): Promise<string>;
  takeTurn(): Promise<() => void>;
  render(): Promise<Answer>;
}

/**
 * Visitors' answers, each good for as long as the site's stamp is the one that was read before its
 * render began.
 */
export class Answers {
  private readonly kept = new LRUCache<string, { stamp: string; answer: Answer }>({
    maxSize: MAX_BYTES,
    maxEntrySize: MAX_ANSWER_BYTES,
    // Its compressed copy is allowed a quarter more.
    sizeCalculation: ({ answer }, key) =>
      Math.ceil(1.25 * answer.body.size) + key.length + OVERHEAD_BYTES,
    ttl: MAX_AGE_MS,
  });
  /** A render is shared only once it has begun, so nobody waits in another's line. */
  private readonly underWay = new Map<string, Promise<Answer>>();

  async get(source: Source): Promise<Answer> {
    const known = await this.find(source.key, await source.stamp());
    if (known?.etag) return known;
    const endTurn = await source.takeTurn();
    try {
      const stamp = await source.stamp();
      const found = this.find(source.key, stamp);
      if (!found) return await this.make(source, stamp);
      const shared = await found;
      return shared.etag ? shared : await source.render();
    } finally {
      endTurn();
    }
  }

  private find(key: string, stamp: string): Answer | Promise<Answer> | undefined {
    const kept = this.kept.get(key);
    return kept?.stamp === stamp ? kept.answer : this.underWay.get(stamp + key);
  }

  private async make({ key, render }: Source, stamp: string): Promise<Answer> {
    const rendering = render();
    this.underWay.set(stamp + key, rendering);
    try {
      const answer = await rendering;
      if (answer.etag) this.kept.set(key, { stamp, answer });
      return answer;
    } finally {
      this.underWay.delete(stamp + key);
    }
  }
}
