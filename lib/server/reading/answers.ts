import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";
import type { Stamps } from "../../store/stamps";
import type { Body } from "./body";
import type { Rendered } from "./render";

const MAX_ANSWERS_BYTES = 16 << 20;
const MAX_BODIES_BYTES = 32 << 20;
const MAX_BODY_BYTES = 8 << 20;
const OVERHEAD_BYTES = 2048;
/** Only for what follows the clock, such as the date on a report. */
const MAX_AGE_MS = 5 * 60_000;

export interface Answer {
  headers: IncomingHttpHeaders;
  body: Body;
  /** It was rendered for an earlier request. */
  isHit?: boolean;
}

interface Kept {
  headers: IncomingHttpHeaders;
  etag: string;
  /** The topics that it depends on, with their stamps from before its render began. */
  stamps: [topic: string, stamp: string | undefined][];
}

interface Source {
  key: string;
  stamps(): Promise<Stamps>;
  /** As anyone last read them. */
  lastStamps(): Stamps;
  takeTurn(): Promise<() => void>;
  render(stamps: Stamps): Promise<Rendered>;
}

/** Answers, each good until one of the topics that it depends on has changed. */
export class Answers {
  private readonly kept = new LRUCache<string, Kept>({
    maxSize: MAX_ANSWERS_BYTES,
    sizeCalculation: (_, key) => key.length + OVERHEAD_BYTES,
    ttl: MAX_AGE_MS,
  });
  /** By content, since many readers who are signed in get the very same page. */
  private readonly bodies = new LRUCache<string, Body>({
    maxSize: MAX_BODIES_BYTES,
    maxEntrySize: MAX_BODY_BYTES,
    // Its compressed copy is allowed a quarter more.
    sizeCalculation: ({ bytes }) => Math.ceil(1.25 * bytes.length) + OVERHEAD_BYTES,
  });
  /** A render is waited for only once it has begun, so nobody waits in another's line. */
  private readonly underWay = new Map<string, Promise<unknown>>();

  /** A kept answer, or else the render that was made for this request. */
  async get(source: Source): Promise<Answer | Rendered> {
    const { key } = source;
    const stamps = await source.stamps();
    const known = this.find(key, stamps) ?? (await this.awaitOther(key, stamps));
    if (known) return known;
    const endTurn = await source.takeTurn();
    try {
      const now = source.lastStamps();
      // Nothing is awaited between looking and beginning, or two would begin the same render.
      const found = this.find(key, now) ?? this.awaitOther(key, now);
      return (found && (await found)) ?? (await this.make(source, now));
    } finally {
      endTurn();
    }
  }

  private find(key: string, stamps: Stamps): Answer | undefined {
    const kept = this.kept.get(key);
    if (!kept?.stamps.every(([topic, stamp]) => stamps.get(topic) === stamp)) return undefined;
    const body = this.bodies.get(kept.etag);
    return body && { headers: kept.headers, body, isHit: true };
  }

  /** Another request's render serves only if it turns out to be kept, and still good. */
  private awaitOther(key: string, stamps: Stamps): Promise<Answer | undefined> | undefined {
    const find = () => this.find(key, stamps);
    return this.underWay.get(key)?.then(find, find);
  }

  private make({ key, render }: Source, stamps: Stamps): Promise<Answer | Rendered> {
    const making = render(stamps)
      .then((rendered) => this.keep(key, rendered, stamps))
      .finally(() => this.underWay.get(key) === making && this.underWay.delete(key));
    this.underWay.set(key, making);
    return making;
  }

  private keep(key: string, rendered: Rendered, stamps: Stamps): Answer | Rendered {
    const { headers, keepable } = rendered;
    if (!keepable) return rendered;
    const { etag } = keepable.body;
    const body = this.bodies.get(etag) ?? keepable.body;
    this.bodies.set(etag, body);
    this.kept.set(key, {
      headers,
      etag,
      stamps: keepable.topics.map((topic) => [topic, stamps.get(topic)]),
    });
    return { headers, body };
  }
}
