import { setTimeout as sleep } from "node:timers/promises";
import { isUserError } from "../../errors";
import { parseJsonBytes } from "../../formats/parsing/json-text";
import { limit } from "../../formats/disk/limits";
import type { Json } from "../../json/value";
import { numberSetting } from "../../runtime/settings";
import { send } from "../../sources/network";
import { Transient, type Retry } from "../../sources/retry";
import type { JobIds, Turn } from "../extractor";
import { Rejected } from "../faults";
import type { Steps } from "./service";
import type { Wire } from "./wire";

const MAX_POLL_MS = 15_000;
/** Waits grow with a job's age, so that its measured time is at most a tenth too long. */
const POLL_SHARE = 0.1;

export interface JobSetting {
  turn: Turn;
  wire: Wire;
  retry: Retry;
  /** The service's address. */
  url: string;
  deadline: AbortSignal;
  /** Sets the job's worst cost aside, unless it is already. */
  reserve(): Promise<unknown>;
}

async function readLink(link: URL, signal: AbortSignal): Promise<Json> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Its address is signed, so no message repeats it.
  try {
    const response = await send(link, { signal });
    if (!response.ok) throw new Transient(`the link to the result answers ${response.status}`);
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > limit("document")) break;
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof Transient || isUserError(error)) throw error;
    throw new Transient("the link to the result does not answer");
  }
  if (size > limit("document")) throw new Rejected("too large: the result is past the limit");
  const parsed = parseJsonBytes(Buffer.concat(chunks), "The result");
  if (parsed.broken) throw new Transient("the link to the result gives no JSON");
  return parsed.value;
}

export class Job implements Steps {
  /** Whether paid work may have begun. From then on, stopping the run no longer stops the job. */
  isPaid = false;
  /** Whether it began before a restart, so that our clock says nothing of its time. */
  isResumed = false;
  private readonly started = performance.now();

  constructor(private readonly setting: JobSetting) {}

  get ids(): JobIds {
    return this.setting.turn.job ?? {};
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.started);
  }

  private persist<T>(attempt: () => Promise<T>): Promise<T> {
    const { retry, turn, deadline } = this.setting;
    const stop = this.isPaid ? deadline : AbortSignal.any([deadline, turn.stop]);
    const inTime = () =>
      attempt().catch((error) => {
        deadline.throwIfAborted();
        throw error;
      });
    return retry(inTime, stop, turn.onRetry);
  }

  private async keep(name: string, id: unknown): Promise<string> {
    if (typeof id !== "string" || !id) throw new Transient("its answer has no id");
    await this.setting.turn.saveJob({ ...this.ids, [name]: id });
    return id;
  }

  async once(name: string, call: () => Promise<string>): Promise<string> {
    const { wire } = this.setting;
    return this.ids[name] ?? this.persist(async () => this.keep(name, await wire.attempt(call)));
  }

  async start(
    name: string,
    call: () => Promise<string>,
    find?: () => Promise<string | null | undefined>,
  ) {
    const { turn, wire } = this.setting;
    const wasPaid = this.isPaid;
    if (name in this.ids) {
      this.isPaid = true;
      this.isResumed = true;
    }
    let doubt = "the run was stopped before the service answered";

    const attempt = async () => {
      if (this.ids[name] === null) {
        const found = find ? await wire.attempt(find) : null;
        if (found === null)
          throw new Rejected(`unconfirmed: a job may have started, so no other was (${doubt})`);
        if (found) return this.keep(name, found);
      }
      await turn.saveJob({ ...this.ids, [name]: null });
      this.isPaid = true;
      try {
        return await this.keep(name, await wire.attempt(call));
      } catch (error) {
        doubt = (error as Error).message;
        if (wire.isInDoubt) throw error;
        this.isPaid = wasPaid;
        const others = Object.entries(this.ids).filter(([step]) => step !== name);
        await turn.saveJob(Object.fromEntries(others));
        throw error;
      }
    };
    const id = this.ids[name] ?? (await this.persist(attempt));
    turn.onAccepted();
    return id;
  }

  async poll<T>(call: () => Promise<T>, hasEnded: (job: T) => boolean): Promise<T> {
    const { wire, deadline } = this.setting;
    const leastMs = 1000 * numberSetting("EXTRACTBENCH_POLL_SECONDS", 1);
    for (;;) {
      const job = await this.persist(() => wire.attempt(call)).catch((error) => {
        const isGone = wire.status === 404 || wire.status === 410;
        throw isGone ? new Rejected("expired: the service no longer has the job") : error;
      });
      if (hasEnded(job)) return job;
      const waitMs = Math.max(leastMs, Math.min(MAX_POLL_MS, POLL_SHARE * this.elapsedMs));
      await sleep(waitMs, undefined, { signal: deadline });
    }
  }

  buy<T>(call: () => Promise<T>): Promise<T> {
    const { turn, wire, reserve } = this.setting;
    return this.persist(async () => {
      // The request was under way at a kill.
      if (this.ids.request === null) await turn.forfeit();
      await reserve();
      await turn.saveJob({ request: null });
      const answer = await wire.attempt(call).catch(async (error) => {
        // An answer with a status of failure is not billed, but one that never came may be.
        if (wire.isInDoubt && (wire.status ?? 0) < 300) await turn.forfeit();
        else await turn.release();
        await turn.saveJob({});
        throw error;
      });
      turn.onAccepted();
      return answer;
    });
  }

  download(link: string): Promise<Json> {
    const { url, deadline } = this.setting;
    const target = URL.parse(link);
    if (!target || !["https:", new URL(url).protocol].includes(target.protocol))
      throw new Rejected("rejected: the link to the result is not https");
    return this.persist(() => readLink(target, deadline));
  }
}
