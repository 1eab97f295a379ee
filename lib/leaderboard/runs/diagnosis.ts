import { cacheOf } from "../../runtime/cache";
import { cellsOf, totalsByField, worstFields } from "../../evaluate/field-totals";
import { VERDICTS, withinTimeLimit, type FieldTotals, type Verdict } from "../../scoring";
import type { ResultDetail } from "../../store/formats";
import { readResults } from "../../store/results";
import type { Slice } from "../scores/catalog";
import type { Run } from "../scores/runs";

const TRUNCATED_BELOW = 0.8;
const MIN_TRUNCATABLE_ROWS = 5;
const MIN_FIELDS_FOR_A_TREND = 9;

const CAUSES: Partial<Record<ResultDetail["status"], string>> = {
  missing: "no prediction",
  late: "late",
  scored: "schema violation",
};

const details = cacheOf<ResultDetail[]>("details", {
  maxSize: 30_000,
  sizeOf: (results) => results.length,
});

export async function detailsOf(
  { scoringId, timeLimitSeconds }: Run,
  { positions }: Pick<Slice, "positions">,
): Promise<ResultDetail[]> {
  const all = await details([scoringId], () => readResults(scoringId));
  return positions.map((position) => withinTimeLimit(all[position]!, timeLimitSeconds));
}

const sum = <T>(items: T[], valueOf: (item: T) => number) =>
  items.reduce((total, item) => total + valueOf(item), 0);

const expectedOf = (totals: FieldTotals) => cellsOf(totals).expected;

/** The share of gold cells omitted in the first, middle and last third of each schema's fields. */
function omissionsByThird(answered: ResultDetail[]): number[] | null {
  const thirds = [0, 1, 2].map((third) =>
    answered.flatMap(({ diagnosis }) => {
      const fields = diagnosis.fields.filter(expectedOf);
      return fields.length < MIN_FIELDS_FOR_A_TREND
        ? []
        : fields.filter((_, at) => Math.floor((3 * at) / fields.length) === third);
    }),
  );
  // Each field counts once, or one long list would drown the trend.
  return thirds[0]!.length
    ? thirds.map(
        (fields) => sum(fields, (field) => field.omitted / expectedOf(field)) / fields.length,
      )
    : null;
}

export function truncatedLists({ status, diagnosis }: ResultDetail) {
  return status === "scored"
    ? diagnosis.lists.filter(
        ({ expected, predicted }) =>
          expected >= MIN_TRUNCATABLE_ROWS && predicted < TRUNCATED_BELOW * expected,
      )
    : [];
}

/** Where a run loses its points. None of this changes a score. */
export function diagnose(results: ResultDetail[]) {
  const answered = results.filter(({ status }) => status === "scored");
  const fields = [...totalsByField(answered).values()];
  const failures = new Map<string, number>();
  for (const { status, valid, failure } of results) {
    const cause = failure?.cause ?? (valid ? undefined : CAUSES[status]);
    if (cause) failures.set(cause, (failures.get(cause) ?? 0) + 1);
  }
  return {
    verdicts: Object.fromEntries(
      VERDICTS.map((verdict) => [verdict, sum(fields, (field) => field[verdict])]),
    ) as Record<Verdict, number>,
    failures: [...failures].sort((a, b) => b[1] - a[1]),
    wrongTypes: sum(answered, ({ diagnosis }) => diagnosis.wrongTypes),
    inventedKeys: sum(answered, ({ diagnosis }) => diagnosis.inventedKeys),
    omissionsByThird: omissionsByThird(answered),
    worstFields: worstFields(results),
  };
}

export type RunDiagnosis = ReturnType<typeof diagnose>;
