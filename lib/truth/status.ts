import { plural } from "../display";
import { getStandings } from "../leaderboard/rankings/standings";
import type { Benchmark } from "../store/generated/client";

/** How far the checking of an account's own benchmark has come, in a few words. */
export async function checkStatusOf(benchmark: Benchmark) {
  const { catalog, current, estimate } = await getStandings(benchmark);
  if (!current.length || !catalog.documents.length)
    return { isDone: false, text: "Where the systems differ" };
  if (!estimate) return { isDone: true, text: "Nothing is left to check" };
  const { verdict, leaders } = estimate;
  if (verdict === "clear") return { isDone: true, text: "One is best on these documents" };
  if (verdict === "level") return { isDone: true, text: `${leaders.length} systems are level` };
  return { isDone: false, text: `${plural(leaders.length, "system")} could still win` };
}
