import { count, seconds } from "@/lib/display";
import { truncatedLists } from "@/lib/leaderboard/runs/diagnosis";
import type { ResultDetail } from "@/lib/store/formats";

const FAILURES: Record<string, string> = {
  "resource limit": "Scoring the answer took more memory or time than this site allows",
  "provider error": "The system's provider returned an error",
  ambiguous: "It is not clear which answer is meant",
};

export const failureText = (cause: string) =>
  FAILURES[cause] ?? `The answer cannot be read (${cause})`;

/** The likeliest reason for a low score, in a few words. */
export function troubleWith(result: ResultDetail): string {
  if (result.status === "missing") return "Not attempted";
  if (result.status === "late")
    return `Took ${seconds(result.latencyMs! / 1000)}, which is over the time limit`;
  if (result.failure) return failureText(result.failure.cause);
  const lists = truncatedLists(result).map(
    ({ field, predicted, expected }) =>
      `${field || "The list"} has ${count(predicted)} of ${count(expected)} records`,
  );
  return [...lists.slice(0, 2), ...(result.valid ? [] : ["Breaks the schema"])].join("; ");
}
