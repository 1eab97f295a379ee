import type { Progress } from "../sandbox/pool";

export interface JobContext {
  id: string;
  /** Aborted when the process is stopping, or another has taken the job over. */
  signal: AbortSignal;
  /** Starts a named step, and returns the way to report its progress. */
  step(name: string): Progress;
}

/** A job may run more than once, even twice at a time, so running it again must change nothing. */
export interface Handler<Payload> {
  run(payload: Payload, context: JobContext): Promise<void>;
  /** The job has failed for good. `ours` says that the fault was the site's and not the user's. */
  failed?(payload: Payload, reason: string, ours: boolean): Promise<void>;
}
