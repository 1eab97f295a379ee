import { z } from "zod";
import { policyOf } from "../../accounts/policy";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { UserError } from "../../errors";
import { flag } from "../../input";
import { unsettledOn } from "../rankings/estimate";
import type { Slice } from "../scores/catalog";
import { allMetrics, MAX_COMPARED } from "../scores/figures";
import { compareQuerySchema } from "../scores/query";
import { scoringsOf } from "../scores/mean";
import { nameRuns } from "../scores/run-names";
import { cacheOf } from "../../runtime/cache";
import { attemptedByAll } from "../scores/attempted";
import { entryOn, findContenders, scoresBy, type Found, type Refuse } from "./find-contenders";
import { comparePairs } from "./pairs";
import { compareSlices } from "./slices";

export const comparisonQuerySchema = compareQuerySchema.extend({
  common: flag.optional().describe("Only the documents that all the runs attempted."),
});

export type ComparisonQuery = z.output<typeof comparisonQuerySchema>;

/** The slice that was asked for, or the whole if not all of them have figures there. */
function chooseSlice({ standings, contenders }: Found, query: ComparisonQuery, refuse: Refuse) {
  const slice = standings.catalog.slice(query.tag, query.mix);
  const lacking = contenders.find((contender) =>
    contender.run ? !slice.positions.length : !entryOn(standings, contender, slice),
  );
  if (!lacking) return slice;
  const message = scoresBy(lacking)
    ? "No document is in this slice."
    : `${lacking.row!.system} has no reported figures for this slice or these weights.`;
  refuse(new UserError("bad_request", message));
  return standings.catalog.slice([]);
}

/** The part of a slice that all attempted, or why the comparison cannot be held to it. */
function commonPart({ standings, contenders }: Found, slice: Slice): Slice | string {
  // An upload that answers one document would learn every other run's score on it.
  if (!policyOf(standings.benchmark).showsDetail)
    return "This benchmark's answers are hidden, so its documents cannot be chosen by who attempted them.";
  const runs = contenders.flatMap(({ run }) => run ?? []);
  if (runs.length < contenders.length)
    return "Reported figures do not say which documents were attempted.";
  const common = attemptedByAll(runs, slice);
  return common.positions.length ? common : "No document here was attempted by all of them.";
}

async function workOut(found: Found, whole: Slice, held: Slice | undefined) {
  const { standings, contenders } = found;
  const runs = contenders.flatMap(({ run }) => run ?? []);
  const slice = held ?? whole;
  const ranking = standings.ranking(whole);
  const { figure } = ranking;
  const plain = contenders.map((contender) => entryOn(standings, contender, slice)!);
  const [{ intervals, pairs }, slices] = await Promise.all([
    comparePairs(found, plain, slice, figure),
    compareSlices(found, whole, (part) => (held ? attemptedByAll(runs, part) : part)),
  ]);
  const isRanked = !held && !(await unsettledOn(standings, whole));
  const entries = plain.map((entry, at) => {
    const { rank = null, publishedRank = null } = (isRanked && ranking.find(entry.id)) || {};
    const { run } = contenders[at]!;
    const attempts = standings.attempts.get(run?.submission.ownerId ?? null) ?? null;
    // The ranking's interval also allows for the questions that are open.
    const interval = run?.estimate && !held ? ranking.intervalOf(run) : intervals[at]!;
    return { ...entry, rank, publishedRank, attempts, interval };
  });
  const metrics = allMetrics(standings.version?.rulebook ?? standings.benchmark.rulebook);
  return {
    slice,
    /** What the board ranks these entries by. */
    figure,
    /** The figures that at least two of them have. */
    metrics: metrics.filter((name) => entries.filter((entry) => entry[name] !== null).length > 1),
    entries,
    names: nameRuns(entries),
    /** How many entries the ranks are out of. */
    ranked: ranking.entries.length,
    pairs,
    slices,
    /** Whether open questions can change which of these is best. */
    unsettled: await unsettledOn(standings, slice, runs),
  };
}

const shareViews = cacheOf<Awaited<ReturnType<typeof workOut>>>("comparisons", 200);

/** Compares entries that the viewer is known to see. */
export async function compareContenders(
  viewer: Viewer,
  found: Found,
  query: ComparisonQuery,
  refuse: Refuse,
) {
  const { standings, contenders } = found;
  const { benchmark, version, timeLimit } = standings;
  const whole = chooseSlice(found, query, refuse);
  const part = commonPart(found, whole);
  if (query.common && typeof part === "string") refuse(new UserError("bad_request", part));
  const common = typeof part === "string" ? undefined : part;
  const held = query.common ? common : undefined;

  await limitRate("costly requests", viewer);
  const board = [benchmark.id, benchmark.revision, version?.id, timeLimit];
  const sides = contenders.map(({ id, run }) => [id, run && scoringsOf(run)]);
  const view = await shareViews([board, sides, whole.tags, whole.mix, whole.unmet, !!held], () =>
    workOut(found, whole, held),
  );
  return {
    ...found,
    ...view,
    benchmark,
    isHeld: !!held,
    isBaselineFirst: false,
    /** The documents that all attempted, if they may be told and there are any. */
    common,
    /** How many documents the slice has, attempted or not. */
    size: whole.positions.length,
  };
}

export type Comparison = Awaited<ReturnType<typeof compareContenders>>;

/** A comparison of exactly what was asked for, or an error that says why there is none. */
export async function readComparison(viewer: Viewer, query: ComparisonQuery): Promise<Comparison> {
  const refuse: Refuse = (error) => {
    throw error;
  };
  const { ids } = query;
  const fits = ids.length >= 2 && ids.length <= MAX_COMPARED;
  const found = fits && (await findContenders(viewer, ids, query, refuse));
  if (!found || found.contenders.length < 2)
    throw new UserError("bad_request", `ids: give from 2 to ${MAX_COMPARED} different entries.`);
  return compareContenders(viewer, found, query, refuse);
}
