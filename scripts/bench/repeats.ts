// Checks the interval of a mean of repeats by simulation.
import { percent } from "../../lib/display";
import { simulateRepeats } from "../../lib/testing/simulate-repeats";

for (const runWide of [0, 0.015, 0.04]) {
  for (const runs of [2, 3, 5]) {
    const seed = `repeats ${runs} ${runWide}`;
    const shares = simulateRepeats({ runs, runWide, documents: 100, trials: 2000, seed });
    console.log(`| ${[100 * runWide, runs, ...Object.values(shares).map(percent)].join(" | ")} |`);
  }
}
