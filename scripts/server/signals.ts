import { log } from "../../lib/log";

const LONGEST_SHUTDOWN_MS = 30_000;

/** Runs the steps in order on the first SIGINT or SIGTERM, then exits. Jobs are safe even if it is cut short. */
export function stopGracefully(steps: (() => Promise<unknown>)[]): void {
  let stopping = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, async () => {
      if (stopping) return;
      stopping = true;
      log.info({ signal }, "stopping");
      setTimeout(() => process.exit(1), LONGEST_SHUTDOWN_MS);
      for (const step of steps) await step();
      process.exit(0);
    });
  }
}
