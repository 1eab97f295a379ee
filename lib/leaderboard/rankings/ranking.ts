import { setImmediate } from "node:timers/promises";
import { intervalOfRounded } from "../../accounts/hidden-answers";
import type { VersionInfo } from "../../benchmarks/versions";
import type { RankBy, Summary } from "../../scoring";
import { Bootstrap } from "../../stats/bootstrap";
import { boundedDifference } from "../../stats/bounded";
import { approximatePairedTest } from "../../stats/paired-test";
import { rankRange } from "../../stats/ranks";
import { pOverRuns, widen, type RunEffect } from "../../stats/repeats";
import { documentWeights, type Range } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import type { Slice } from "../scores/catalog";
import { reportedEntry, reportedFigures, runEntry, type Entry, type Reported } from "./entries";
import { orderBy, ranksOf } from "./order";
import { effectsOf } from "../scores/certainty";
import { scoresOf, summaryOf, type Run } from "../scores/runs";

/** What a ranking is made from. */
export interface Contest {
  benchmark: Benchmark;
  version: VersionInfo | null;
  current: Run[];
  reported: Reported[];
  attempts: Map<string | null, number>;
  history(systemId: string): Run[];
}

/** "outdated" figures were reported for ground truth or rules that have been changed here. */
export type Unranked = "by authors" | "no figure" | "outdated";

/**
 * One slice of a board, ranked. Intervals and rank ranges are costly, so they are worked out only
 * for the entries shown.
 */
export class Ranking {
  readonly rankBy: RankBy;
  /** Best first. Among equals the earlier submission comes first, and reported results last. */
  readonly entries: Entry[];
  /** Listed on request, with no rank. Best first. */
  readonly unranked: Entry[];
  /**
   * Reported by other rules than this site's, so ranked only among themselves, by fields passed.
   */
  readonly apart: Entry[];
  private readonly leftOutByAuthors: Set<string>;
  private readonly runs = new Map<Entry, Run>();
  private readonly narrower = new Map<string, Summary>();
  private readonly scores = new WeakMap<Run, number[]>();
  private readonly effects = new WeakMap<Run, RunEffect[]>();

  constructor(
    private readonly standings: Contest,
    readonly slice: Slice,
  ) {
    const { benchmark, reported, current } = standings;
    // Hidden answers give no share of perfect documents.
    this.rankBy = benchmark.hidden ? "valueF1" : (benchmark.rankBy as RankBy);
    for (const run of slice.positions.length ? current : []) this.runs.set(this.entryOf(run), run);
    const rescored = new Map(
      [...this.runs.keys()]
        .filter(({ source }) => source)
        .map((entry) => [entry.systemSlug, entry]),
    );
    const listed = reported.flatMap((row) => {
      const figures = reportedFigures(row, slice);
      return figures ? reportedEntry(benchmark.slug, row, figures) : [];
    });
    const isApart = ({ valueF1, passRate }: Entry) => valueF1 === null && passRate !== null;
    const comparable = listed.filter((entry) => !isApart(entry));
    this.leftOutByAuthors = new Set(
      reported.filter(({ ranked }) => !ranked).map(({ profile }) => profile.slug),
    );
    const isRanked = (entry: Entry) => !this.whyUnranked(entry);
    const isPublishedRank = (entry: Entry) =>
      [undefined, "outdated"].includes(this.whyUnranked(entry));

    for (const [entry, rank] of ranksOf(comparable.filter(isPublishedRank), this.rankBy))
      (rescored.get(entry.systemSlug) ?? entry).publishedRank = rank;
    const all = [
      ...this.runs.keys(),
      ...comparable.filter(({ systemSlug }) => !rescored.has(systemSlug)),
    ];
    const ranks = ranksOf(all.filter(isRanked), this.rankBy);
    for (const [entry, rank] of ranks) entry.rank = rank;
    this.entries = [...ranks.keys()];
    this.unranked = all.filter((entry) => !isRanked(entry)).sort(orderBy(this.rankBy));

    const apart = ranksOf(listed.filter(isApart), "passRate");
    for (const [entry, rank] of apart) entry.publishedRank = rank;
    this.apart = [...apart.keys()];
  }

  whyUnranked(entry: Entry): Unranked | undefined {
    if (entry.source && this.leftOutByAuthors.has(entry.systemSlug)) return "by authors";
    if (entry[this.rankBy] === null) return "no figure";
    return !entry.submissionId && this.standings.version?.amended ? "outdated" : undefined;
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
    return [...this.entries, ...this.unranked, ...this.apart].find(
      (entry) => entry.id === id || (!!entry.source && prefix + entry.systemSlug === id),
    );
  }

  /** A run as a row, whether or not it is on the board. */
  entryOf(run: Run): Entry {
    const { benchmark, reported, attempts } = this.standings;
    const { systemId, ownerId, source } = run.submission;
    const row = source ? reported.find((each) => each.systemId === systemId) : undefined;
    const scores = run.repeats?.map((each) => summaryOf(benchmark, each, this.slice)[this.rankBy]!);
    return {
      ...runEntry(benchmark, run, this.slice, row),
      repeatRange: scores ? [Math.min(...scores), Math.max(...scores)] : null,
      submissions: this.standings.history(systemId).length,
      attempts: attempts.get(ownerId) ?? null,
    };
  }

  /**
   * The rank that a run has, or would take in place of its system's present entry, and out of how
   * many.
   */
  placeOf(run: Run): { rank: number; of: number } {
    const own = this.entryOf(run);
    const rivals = this.entries.filter(({ systemSlug }) => systemSlug !== own.systemSlug);
    const order = orderBy(this.rankBy);
    return {
      rank: 1 + rivals.filter((rival) => order(rival, own) < 0).length,
      of: rivals.length + 1,
    };
  }

  /** Fills in the interval and rank range of the given entries. */
  withCertainty(entries: Entry[], bootstrap = new Bootstrap(this.slice.strata)): Entry[] {
    const open = entries.filter(
      (entry) => this.runs.has(entry) && !entry.rankRange && !entry.interval,
    );
    if (!open.length) return entries;
    const weights = documentWeights(this.slice.strata);
    const scoreOf = (entry: Entry) => entry[this.rankBy] ?? 0;
    const pOf = (entry: Entry, rival: Entry) => {
      if (this.standings.benchmark.hidden || this.runs.has(rival))
        return this.pBetween(entry, rival, weights);
      // A reported figure has no documents to pair, so it is clear of an entry only outside its
      // interval.
      const [low, high] = entry.interval ?? [0, 1];
      return Number(low <= scoreOf(rival) && scoreOf(rival) <= high);
    };
    for (const entry of open) {
      entry.interval = this.intervalOf(this.runs.get(entry)!, bootstrap, entry);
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
      if (!this.runs.has(entry) || entry.rankRange || entry.interval) continue;
      this.withCertainty([entry], bootstrap);
      await setImmediate();
    }
    return entries;
  }

  /** The 95% interval of a run's or a mean's score, whether or not it is on the board. */
  intervalOf(
    run: Run,
    bootstrap = new Bootstrap(this.slice.strata),
    entry = this.entryOf(run),
  ): Range | null {
    const effects = this.effectsOf(run);
    if (this.standings.benchmark.hidden)
      return intervalOfRounded(entry.valueF1, this.slice.positions.length, effects);
    return widen(bootstrap.interval(this.scoresOf(run)), entry[this.rankBy]!, effects);
  }

  /** The p of the gap between two entries. Unless the answers are hidden, both must be runs. */
  private pBetween(a: Entry, b: Entry, weights: number[]): number {
    const runs = [a, b].flatMap((entry) => this.runs.get(entry) ?? []);
    const first = a[this.rankBy] ?? 0;
    const second = b[this.rankBy] ?? 0;
    const p = this.standings.benchmark.hidden
      ? boundedDifference(first, second, weights.length).p
      : approximatePairedTest(this.scoresOf(runs[0]!), this.scoresOf(runs[1]!), weights);
    return pOverRuns(
      p,
      first - second,
      runs.flatMap((run) => this.effectsOf(run)),
    );
  }

  /** An entry's figures on a part of this slice, if it has any there. */
  within(
    entry: Entry,
    part: Slice,
  ): (Omit<Summary, "documents" | "attempted"> & Pick<Entry, "documents" | "attempted">) | null {
    const run = this.runs.get(entry);
    if (run) {
      const key = JSON.stringify([run.scoringId, part.tags, part.mix]);
      if (!this.narrower.has(key))
        this.narrower.set(key, summaryOf(this.standings.benchmark, run, part));
      return this.narrower.get(key)!;
    }
    const row = this.standings.reported.find(({ profile }) => profile.slug === entry.systemSlug);
    const figures = row && reportedFigures(row, part);
    return figures ? reportedEntry(this.standings.benchmark.slug, row, figures) : null;
  }

  private scoresOf(run: Run): number[] {
    if (!this.scores.has(run)) this.scores.set(run, scoresOf(run, this.slice, this.rankBy));
    return this.scores.get(run)!;
  }

  private effectsOf(run: Run): RunEffect[] {
    if (!this.effects.has(run))
      this.effects.set(run, effectsOf(this.standings.benchmark, run, this.slice, this.rankBy));
    return this.effects.get(run)!;
  }
}
