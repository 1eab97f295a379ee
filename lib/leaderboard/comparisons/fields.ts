import { sum } from "../../stats/sample";
import { readChunks } from "../../store/chunks";
import { fieldCountsKey } from "../../store/keys";
import { readPackedResults } from "../../store/results";
import { repeatsOf, scoringsOf } from "../scores/mean";
import { resultsOf, type Run } from "../scores/runs";
import { cacheOf } from "../../runtime/cache";
import { detailedRuns, sharedPositions } from "./documents";
import type { Comparison } from "./read-comparison";
import { runTask } from "./run-task";
import type { FieldGap } from "./tasks/field-gaps";

const MAX_FIELDS = 15;
const SMALL_RUN = 500;
const SMALL_BYTES = 1 << 19;

const shareCounts = cacheOf<Uint8Array[]>("field counts", 36);
const shareGaps = cacheOf<FieldGap[]>("field gaps", 500);

/** A scoring that took over earlier results has stored none. */
function countsOf(run: Run): Promise<Uint8Array[]> {
  return shareCounts([run.scoringId], async () => {
    const key = fieldCountsKey(run.scoringId);
    const stored = (await readChunks([key])).get(key);
    if (stored) return stored;
    const results = await readPackedResults(run.scoringId, run.figures.status.length);
    return runTask(
      "countFields",
      { results },
      { lane: results.length > SMALL_RUN ? "large" : "pages" },
    );
  });
}

function lateOf(run: Run, positions: number[]): Set<number> {
  const results = resultsOf(run, positions);
  return new Set(positions.filter((_, at) => results[at]!.status === "late"));
}

/** The fields in which the runs differ most, over the documents that all attempted. */
export async function compareFields(comparison: Comparison) {
  const runs = detailedRuns(comparison).map(({ run }) => run);
  const positions = sharedPositions(comparison);
  const scorings = runs.map((run) => [scoringsOf(run), run.timeLimitSeconds]);
  const gaps = await shareGaps([scorings, positions], async () => {
    const counted = await Promise.all(
      runs.flatMap((whole, side) =>
        repeatsOf(whole).map(async (run) => ({
          counts: await countsOf(run),
          late: lateOf(run, positions),
          side,
        })),
      ),
    );
    const input = { runs: counted, positions, limit: MAX_FIELDS };
    const bytes = sum(counted.flatMap(({ counts }) => counts.map(({ length }) => length)));
    return runTask("findFieldGaps", input, { lane: bytes > SMALL_BYTES ? "large" : "pages" });
  });
  const { documents } = comparison.standings.catalog;
  return gaps.map((gap) => ({ ...gap, widestIn: documents[gap.widestAt]!.name }));
}
