import { graceSeconds } from "../jobs/run";
import { log } from "../runtime/log";

const CLOSING_SECONDS = 20;

/**
 * Runs the steps in order on the first SIGINT or SIGTERM, then exits. Jobs are safe even if it is
 * cut short. Returns the way to ask whether it has begun.
 */
export function stopGracefully(steps: (() => Promise<unknown>)[]): () => boolean {
  const longestMs = (graceSeconds() + CLOSING_SECONDS) * 1000;
  let stopping = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, async () => {
      if (stopping) return;
      stopping = true;
      log.info({ signal }, "stopping");
      setTimeout(() => process.exit(1), longestMs);
      for (const step of steps) await step();
      process.exit(0);
    });
  }
  return () => stopping;
}
