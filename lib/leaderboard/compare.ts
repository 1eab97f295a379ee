import { findSubmission } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { f1Of } from "../scoring";
import type { ResultDetail } from "../store/formats";
import { detailsOf, expectedOf, totalsByField, totalsOf } from "./diagnosis";
import { differenceOf } from "./difference";
import { MAX_COMPARED } from "./metrics";
import type { SliceQuery } from "./query";
import { loadRuns, scoresOf } from "./runs";
import { getStandings } from "./standings";

const TIE = 1e-9;

/** Scored submissions to one version of one benchmark, so that they share a signature. */
export async function findRuns(
  viewer: Viewer,
  ids: string[],
  version: number | undefined,
  need?: "seeDetail",
) {
  if (!ids.length) throw new UserError("bad_request", "ids: is required");
  const submissions = await Promise.all(ids.map((id) => findSubmission(viewer, id, need)));
  const { benchmark } = submissions[0]!;
  if (submissions.some(({ benchmarkId }) => benchmarkId !== benchmark.id))
    throw new UserError("bad_request", "Only submissions to one benchmark can be compared.");
  const standings = await getStandings(benchmark, { version });
  const runs = await loadRuns(submissions, standings.version!);
  if (runs.length < ids.length)
    throw new UserError(
      "conflict",
      "A submission has no scores for this version of the benchmark.",
    );
  return { benchmark, standings, runs };
}

export async function readComparison(
  viewer: Viewer,
  ids: string[],
  query: SliceQuery & { mix?: string[] },
) {
  if (ids.length < 2 || ids.length > MAX_COMPARED)
    throw new UserError(
      "bad_request",
      `ids: give from 2 to ${MAX_COMPARED} different submissions.`,
    );
  const { benchmark, standings, runs } = await findRuns(viewer, ids, query.version);
  await limitRate("costly requests", viewer);
  const slice = standings.catalog.slice(query.tag, query.mix);
  if (!slice.positions.length) throw new UserError("bad_request", "No document is in this slice.");
  const pairs = runs.flatMap((a, at) =>
    runs.slice(at + 1).map((b) => differenceOf(benchmark, a, b, slice)),
  );
  // Two runs of one system are told apart by their order.
  const names = runs.map(({ submission: { system } }, at) =>
    runs.filter((run) => run.submission.system === system).length > 1
      ? `${system} (${at + 1})`
      : system,
  );
  return { benchmark, standings, runs, names, slice, pairs };
}

export type Comparison = Awaited<ReturnType<typeof readComparison>>;

const spread = (values: number[]) => Math.max(...values) - Math.min(...values);

/**
 * Each document's scores, the widest disagreement first, and how each system fares against the
 * first.
 */
export function compareDocuments({ standings, runs, slice }: Comparison) {
  const scores = runs.map((run) => scoresOf(run, slice));
  const documents = slice.positions.map((position, at) => ({
    name: standings.catalog.documents[position]!.name,
    scores: scores.map((each) => each[at]!),
  }));
  const records = scores.slice(1).map((other) => {
    const gaps = scores[0]!.map((score, at) => score - other[at]!);
    const won = gaps.filter((gap) => gap > TIE).length;
    const lost = gaps.filter((gap) => gap < -TIE).length;
    return { won, tied: gaps.length - won - lost, lost };
  });
  return { records, documents: documents.sort((a, b) => spread(b.scores) - spread(a.scores)) };
}

/**
 * The fields in which the systems' counts of correct cells differ most, with each system's F1
 * there.
 */
export async function compareFields({ runs, slice }: Comparison, most: number) {
  const details: ResultDetail[][] = await Promise.all(runs.map((run) => detailsOf(run, slice)));
  const totals = details.map(totalsByField);
  const fields = [...totals[0]!.values()].filter(expectedOf).map((first) => {
    const each = totals.map((byField) => byField.get(first.field) ?? first);
    return {
      field: first.field,
      expected: expectedOf(first),
      gap: spread(each.map(({ correct }) => correct)),
      scores: each.map((own) =>
        f1Of({
          correct: own.correct,
          expected: expectedOf(own),
          predicted: own.correct + own.wrong + own.hallucinated,
        }),
      ),
    };
  });
  return fields
    .filter(({ gap }) => gap)
    .sort((a, b) => b.gap - a.gap)
    .slice(0, most)
    .map((row) => {
      const correctIn = (result: ResultDetail) => totalsOf(result, row.field)?.correct ?? 0;
      const gaps = details[0]!.map((_, at) =>
        spread(details.map((results) => correctIn(results[at]!))),
      );
      return { ...row, widestIn: details[0]![gaps.indexOf(Math.max(...gaps))]!.id };
    });
}
