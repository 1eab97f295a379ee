import { setImmediate } from "node:timers/promises";
import { intervalOfRounded } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import { publicBoard } from "../../benchmarks/published/boards";
import type { VersionInfo } from "../../benchmarks/versions";
import type { TableFacts } from "../../formats/reported/types";
import { areLevel, type Estimate } from "../../gold/estimate";
import type { RankBy, Summary } from "../../scoring";
import { Bootstrap } from "../../stats/bootstrap";
import { boundedDifference } from "../../stats/bounded";
import { approximatePairedTest } from "../../stats/paired-test";
import { rankRange } from "../../stats/ranks";
import { pOverRuns, widen, type RunEffect } from "../../stats/repeats";
import { documentWeights, type Range } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import type { Catalog, Slice } from "../scores/catalog";
import { reportedEntry, runEntry, type Entry } from "./entries";
import { isWhole } from "./estimate";
import { orderBy, ranksOf, type OrderBy, type ThenBy } from "./order";
import type { Reported } from "./reported";
import { effectsOf } from "../scores/certainty";
import { scoresOf, summaryOf, type Run, type Scores } from "../scores/runs";

/** What a ranking is made from. */
export interface Contest {
  benchmark: Benchmark;
  version: VersionInfo | null;
  current: Run[];
  catalog: Catalog;
  estimate: Estimate | undefined;
  reported: Reported[];
  table: TableFacts | undefined;
  rowOf(run: Run): Reported | undefined;
  attempts: Map<string | null, number>;
}

/** "outdated" figures were reported for ground truth or rules that have been changed here. */
export type Unranked = "by authors" | "self-reported" | "no figure" | "outdated";

type Figures = Omit<Summary, "documents" | "attempted"> & Pick<Entry, "documents" | "attempted">;

/**
 * One slice of a board, ranked. Intervals and rank ranges are costly, so they are worked out only
 * for the entries shown.
 */
export class Ranking {
  /** What it is ordered by. */
  readonly figure: OrderBy;
  /** The same, for what is worked out document by document. Fields passed have no such score. */
  readonly rankBy: RankBy;
  readonly thenBy: ThenBy;
  /** Best first. Among equals the earlier submission comes first, and reported results last. */
  readonly entries: Entry[];
  /** Listed on request, with no rank. Best first. */
  readonly unranked: Entry[];
  private readonly roundsFigures: boolean;
  private readonly leftOutByAuthors: Set<string>;
  private readonly runs = new Map<Entry, Run>();
  private readonly rows = new Map<Entry, Reported>();
  private readonly narrower = new Map<string, Figures | null>();
  private readonly scores = new WeakMap<Scores, number[]>();
  private readonly effects = new WeakMap<Scores, RunEffect[]>();

  constructor(
    private readonly standings: Contest,
    readonly slice: Slice,
  ) {
    const { benchmark, reported, current, table } = standings;
    this.roundsFigures = policyOf(benchmark).roundsFigures;
    // Hidden answers give no share of perfect documents.
    this.figure = this.roundsFigures
      ? "valueF1"
      : (table?.rules?.figure ?? (benchmark.rankBy as RankBy));
    this.rankBy = this.figure === "passRate" ? "valueF1" : this.figure;
    this.thenBy = publicBoard(benchmark.slug)?.thenBy ?? "valueF1";
    for (const run of slice.positions.length ? current : []) this.runs.set(this.entryOf(run), run);
    for (const row of reported) {
      const entry = reportedEntry(benchmark, row, slice);
      if (entry) this.rows.set({ ...entry, repeatRange: this.rangeOfRepeats(row.scores) }, row);
    }
    const rescored = new Map(
      [...this.runs.keys()]
        .filter(({ source }) => source)
        .map((entry) => [entry.systemSlug, entry]),
    );
    const listed = [...this.rows.keys()];
    this.leftOutByAuthors = new Set(
      reported.filter(({ ranked }) => !ranked).map(({ profile }) => profile.slug),
    );
    const isRanked = (entry: Entry) => !this.whyUnranked(entry);
    const isPublishedRank = (entry: Entry) =>
      [undefined, "outdated"].includes(this.whyUnranked(entry));

    for (const [entry, rank] of ranksOf(listed.filter(isPublishedRank), this.figure, this.thenBy))
      (rescored.get(entry.systemSlug) ?? entry).publishedRank = rank;
    const all = [
      ...this.runs.keys(),
      ...listed.filter(({ systemSlug }) => !rescored.has(systemSlug)),
    ];
    const ranks = ranksOf(all.filter(isRanked), this.figure, this.thenBy);
    for (const [entry, rank] of ranks) entry.rank = this.isLevel(entry) ? 1 : rank;
    this.entries = [...ranks.keys()];
    this.unranked = all.filter((entry) => !isRanked(entry)).sort(this.order);
  }

  /** Best first. */
  get order() {
    return orderBy(this.figure, this.thenBy);
  }

  /** An estimate's verdict and ranges are of value F1 on all the documents. */
  private get isEstimated(): boolean {
    return this.figure === "valueF1" && isWhole(this.standings.catalog, this.slice);
  }

  /** Whether checking the answers has left it too close to the other leaders to matter. */
  isLevel({ id }: Entry): boolean {
    return this.isEstimated && areLevel(this.standings.estimate).includes(id);
  }

  whyUnranked(entry: Entry): Unranked | undefined {
    if (entry.standing === "self-reported") return "self-reported";
    if (entry.source && this.leftOutByAuthors.has(entry.systemSlug)) return "by authors";
    if (entry[this.figure] === null) return "no figure";
    return !entry.submissionId && this.standings.version?.amended ? "outdated" : undefined;
  }

  /** An entry's scores on each document: its run's, or those that its authors published. */
  byDocument(entry: Entry): Scores | undefined {
    return this.runs.get(entry) ?? this.rows.get(entry)?.scores;
  }

  runOf(entry: Entry): Run | undefined {
    return this.runs.get(entry);
  }

  /**
   * An entry by its id. The id of reported figures also finds the outputs that have since been
   * scored in their place.
   */
  find(id: string): Entry | undefined {
    const prefix = `${this.standings.benchmark.slug}.`;
    return [...this.entries, ...this.unranked].find(
      (entry) => entry.id === id || (!!entry.source && prefix + entry.systemSlug === id),
    );
  }

  /** A run as a row, whether or not it is on the board. */
  entryOf(run: Run): Entry {
    const { benchmark, attempts } = this.standings;
    return {
      ...runEntry(benchmark, run, this.slice, this.standings.rowOf(run)),
      repeatRange: this.rangeOfRepeats(run),
      attempts: attempts.get(run.submission.ownerId) ?? null,
    };
  }

  private rangeOfRepeats(run: Scores | undefined): Range | null {
    const { benchmark } = this.standings;
    const scores = run?.repeats?.map(
      (each) => summaryOf(benchmark, each, this.slice)[this.rankBy]!,
    );
    return scores ? [Math.min(...scores), Math.max(...scores)] : null;
  }

  /**
   * The rank that a run has, or would take in place of its system's present entry, and out of how
   * many.
   */
  placeOf(run: Run): { rank: number; of: number } {
    const own = this.entryOf(run);
    const rivals = this.entries.filter(({ systemSlug }) => systemSlug !== own.systemSlug);
    const { order } = this;
    return {
      rank: this.isLevel(own) ? 1 : 1 + rivals.filter((rival) => order(rival, own) < 0).length,
      of: rivals.length + 1,
    };
  }

  /** Fills in the interval and rank range of the given entries. */
  withCertainty(entries: Entry[], bootstrap = new Bootstrap(this.slice.strata)): Entry[] {
    const open = entries.filter(
      (entry) => this.byDocument(entry) && !entry.rankRange && !entry.interval,
    );
    if (!open.length) return entries;
    const weights = documentWeights(this.slice.strata);
    const scoreOf = (entry: Entry) => entry[this.rankBy] ?? 0;
    const pOf = (entry: Entry, rival: Entry) => {
      if (this.roundsFigures || this.byDocument(rival)) return this.pBetween(entry, rival, weights);
      // A figure with no documents to pair is clear of an entry only outside its interval.
      const [low, high] = entry.interval ?? [0, 1];
      return Number(low <= scoreOf(rival) && scoreOf(rival) <= high);
    };
    for (const entry of open) {
      entry.interval = this.intervalAround(entry, this.byDocument(entry)!, bootstrap);
      if (entry.rank === null) continue;
      const rivals = this.entries.filter((other) => other !== entry);
      entry.rankRange = rankRange(
        rivals.map((rival) => ({ gap: scoreOf(rival) - scoreOf(entry), p: pOf(entry, rival) })),
      );
    }
    return entries;
  }

  /** The same for a page of entries, between which other requests get their turn. */
  async withCertaintyInTurns(entries: Entry[]): Promise<Entry[]> {
    const bootstrap = new Bootstrap(this.slice.strata);
    for (const entry of entries) {
      if (!this.byDocument(entry) || entry.rankRange || entry.interval) continue;
      this.withCertainty([entry], bootstrap);
      await setImmediate();
    }
    return entries;
  }

  /** The 95% interval of a run's or a mean's score, whether or not it is on the board. */
  intervalOf(run: Run): Range | null {
    return this.intervalAround(this.entryOf(run), run, new Bootstrap(this.slice.strata));
  }

  private intervalAround(entry: Entry, run: Scores, bootstrap: Bootstrap): Range | null {
    const effects = this.effectsOf(run);
    if (this.roundsFigures)
      return intervalOfRounded(entry.valueF1, this.slice.positions.length, effects);
    const score = entry[this.rankBy]!;
    const interval = widen(bootstrap.interval(this.scoresOf(run)), score, effects);
    if (!interval || !run.estimate || !this.isEstimated) return interval;
    // The choice of documents and the choice of questions err independently.
    const [low, high] = run.estimate.range;
    return [
      Math.max(0, score - Math.hypot(score - interval[0], score - low)),
      Math.min(1, score + Math.hypot(interval[1] - score, high - score)),
    ];
  }

  /** The p of the gap between two entries. Unless the answers are hidden, both need scores by document. */
  pBetween(a: Entry, b: Entry, weights: number[]): number {
    const runs = [a, b].flatMap((entry) => this.byDocument(entry) ?? []);
    const first = a[this.rankBy] ?? 0;
    const second = b[this.rankBy] ?? 0;
    const p = this.roundsFigures
      ? boundedDifference(first, second, weights.length).p
      : approximatePairedTest(this.scoresOf(runs[0]!), this.scoresOf(runs[1]!), weights);
    return pOverRuns(
      p,
      first - second,
      runs.flatMap((run) => this.effectsOf(run)),
    );
  }

  /** An entry's figures on a part of this slice, if it has any there. */
  within(entry: Entry, part: Slice): Figures | null {
    const { benchmark } = this.standings;
    const run = this.runs.get(entry);
    const row = this.rows.get(entry);
    if (!run && !row) return null;
    const key = JSON.stringify([entry.id, part.tags, part.mix]);
    if (!this.narrower.has(key))
      this.narrower.set(
        key,
        run ? summaryOf(benchmark, run, part) : reportedEntry(benchmark, row!, part),
      );
    return this.narrower.get(key)!;
  }

  private scoresOf(run: Scores): number[] {
    if (!this.scores.has(run)) this.scores.set(run, scoresOf(run, this.slice, this.rankBy));
    return this.scores.get(run)!;
  }

  private effectsOf(run: Scores): RunEffect[] {
    if (!this.effects.has(run))
      this.effects.set(run, effectsOf(this.standings.benchmark, run, this.slice, this.rankBy));
    return this.effects.get(run)!;
  }
}
