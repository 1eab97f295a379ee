import { constants } from "node:os";
import { printError } from "./command";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
// Under npx, one Ctrl-C arrives twice: from the terminal and from npm.
const SAME_PRESS_MS = 500;

/**
 * Answers under way are already paid for, so the first Ctrl-C, or a closed terminal, waits for
 * them.
 */
export async function interruptible<T>(work: (stop: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  let stoppedAt = Infinity;
  function onSignal(signal: NodeJS.Signals) {
    const isSecondPress = signal === "SIGINT" && performance.now() - stoppedAt > SAME_PRESS_MS;
    // Exiting, unlike dying of the signal, also ends the programs that the run started.
    if (signal === "SIGTERM" || isSecondPress) process.exit(128 + constants.signals[signal]);
    if (stop.signal.aborted) return;
    stoppedAt = performance.now();
    printError("Finishing the documents under way. Press Ctrl-C again to abandon them.");
    stop.abort();
  }
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work(stop.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}
