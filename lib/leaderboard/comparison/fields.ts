import { readPackedResults } from "../../store/packed-results";
import { repeatsOf, scoringsOf } from "../repeats/mean";
import { resultsOf, type Run } from "../runs";
import { sharedWork } from "../shared-work";
import { detailedRuns, sharedPositions } from "./documents";
import type { Comparison } from "./read-comparison";
import { runTask } from "./run-task";
import type { FieldCounts, FieldGap } from "./tasks/field-gaps";

const MAX_FIELDS = 15;
const SMALL_RUN = 500;

const shareCounts = sharedWork<FieldCounts>("field counts", 36);
const shareGaps = sharedWork<FieldGap[]>("field gaps", 500);

const laneOf = ({ figures }: Run) => (figures.status.length > SMALL_RUN ? "large" : "pages");

function countsOf(run: Run): Promise<FieldCounts> {
  return shareCounts([run.scoringId], async () => {
    const results = await readPackedResults(run.scoringId, run.figures.status.length);
    return runTask("countFields", { results }, { lane: laneOf(run) });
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
          ...(await countsOf(run)),
          late: lateOf(run, positions),
          side,
        })),
      ),
    );
    const input = { runs: counted, positions, limit: MAX_FIELDS };
    return runTask("findFieldGaps", input, { lane: laneOf(runs[0]!) });
  });
  const { documents } = comparison.standings.catalog;
  return gaps.map((gap) => ({ ...gap, widestIn: documents[gap.widestAt]!.name }));
}
