import { numberSetting } from "../runtime/settings";
import { NETWORK_PRIORITY } from "./queue";
import { readyJobs, take, type Taken } from "./take";

/** pg-boss gives a job to another process after 23 hours, so a long one starts afresh before then. */
const LONGEST_MS = 12 * 3_600_000;

const placeCount = () => Math.max(1, numberSetting("EXTRACTBENCH_NETWORK_JOBS", 6));
const turnMs = () => 1000 * numberSetting("EXTRACTBENCH_TURN_SECONDS", 60);

/** One worker's places for jobs that mostly wait on outside services. */
export class NetworkPlaces {
  /** The earliest is first. */
  private readonly places = new Map<Taken, { pause: AbortController; since: number }>();

  get size(): number {
    return this.places.size;
  }

  /** Returns the job's signal to pause. Other jobs take no place here, and are never paused. */
  enter(job: Taken): AbortSignal {
    const pause = new AbortController();
    if (job.priority === NETWORK_PRIORITY) this.places.set(job, { pause, since: Date.now() });
    return pause.signal;
  }

  leave(job: Taken): void {
    this.places.delete(job);
  }

  pauseAll(): void {
    for (const { pause } of this.places.values()) pause.abort();
  }

  /**
   * Half the places are kept for accounts that have none. If such an account finds them all taken,
   * the earliest job is paused once it has had its turn, and goes to the back of the line.
   */
  async takeNext(): Promise<Taken | undefined> {
    const ready = await readyJobs(true);
    const unserved = ready.find(({ isServed }) => !isServed);
    const isFull = this.size >= placeCount();
    const [earliest] = this.places.values();
    const allowedMs = isFull && unserved ? turnMs() : LONGEST_MS;
    if (earliest && Date.now() - earliest.since >= allowedMs) earliest.pause.abort();
    if (isFull) return undefined;
    const next = unserved ?? (this.size < placeCount() / 2 ? ready[0] : undefined);
    return next && take(next.messageId);
  }
}
