import { listed, plural } from "../display";
import type { Estimate } from "./estimate";

export const marginText = (margin: number) => `${plural(100 * margin, "point")} of accuracy`;

/** What the checking has shown so far. `nameOf` gives a run's system. */
export function verdictText(estimate: Estimate, nameOf: (id: string) => string): string {
  const { verdict, leaders, margin } = estimate;
  const names = leaders.map(nameOf);
  if (verdict === "clear") return `${names[0]} is the most accurate on these documents.`;
  if (verdict === "level")
    return `${listed(names)} are level: they are within ${marginText(margin)} of each other, so let price decide.`;
  // Their order would claim what is not yet known.
  const some = names.length > 4 ? plural(names.length, "system") : listed(names.sort());
  return `There is no winner yet: ${some} could still come first.`;
}
