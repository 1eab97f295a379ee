import type { Progress } from "../workers/pool";

export interface JobContext {
  id: string;
  /** Whose turn the job uses. */
  account: string;
  /** Aborted when the process is stopping, or the job has been deleted or taken over. */
  signal: AbortSignal;
  /** Asks a job of `NETWORK_PRIORITY` to return once that loses nothing. It is then run again. */
  pause: AbortSignal;
  /** Starts a named step, and returns the way to report its progress. */
  step(name: string): Progress;
}

/** A job may run more than once, even twice at a time, so running it again must change nothing. */
export interface Handler<Payload> {
  run(payload: Payload, context: JobContext): Promise<void>;
  /** Says so if an error is an outside service's, which is given longer to come back. */
  outage?(error: unknown): { reason: string; retryAfterSeconds?: number } | undefined;
  /** The job has failed for good. `ours` says that the fault was the site's and not the user's. */
  failed?(payload: Payload, reason: string, ours: boolean): Promise<void>;
}

/** By the kind of job. */
export type Handlers = Record<string, Handler<never>>;
