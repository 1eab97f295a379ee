// How often the gate fails simulated runs: npx tsx scripts/bench/gate.ts
import { percent } from "../../lib/display";
import { failureRate, type Scenario } from "../../lib/testing/simulate-gate";

const TRIALS = 100;
const SIZES = [8, 25];

const CASES: Record<string, (documents: number) => Partial<Scenario>> = {
  "The same error rate": () => ({}),
  "The same, at 10%": () => ({ errorRate: 0.1 }),
  "The same, with uneven errors": () => ({ isUneven: true }),
  "Half the errors": () => ({ newErrorRate: 0.01 }),
  "A field wiped": (documents) => ({ harm: { documents } }),
  "A field wiped, with uneven errors": (documents) => ({ harm: { documents }, isUneven: true }),
  "A field of 4 documents wiped": () => ({ harm: { documents: 4 } }),
  "A field of 3 documents wiped": () => ({ harm: { documents: 3 } }),
  "A field of 2 documents wiped": () => ({ harm: { documents: 2 } }),
  "A column of 1 document wiped": () => ({ harm: { documents: 1, rows: 12 } }),
  "Half of a field lost": (documents) => ({ harm: { documents, share: 0.5 } }),
  "A third of a column lost": (documents) => ({ harm: { documents, rows: 12, share: 1 / 3 } }),
  "Twice the errors": () => ({ newErrorRate: 0.04 }),
};

console.log(`| The new run | ${SIZES.map((size) => `${size} documents`).join(" | ")} |`);
for (const [name, change] of Object.entries(CASES)) {
  const rates = SIZES.map((documents) =>
    failureRate({ documents, fields: 300, errorRate: 0.02, ...change(documents) }, TRIALS),
  );
  console.log(`| ${name} | ${rates.map(percent).join(" | ")} |`);
}
