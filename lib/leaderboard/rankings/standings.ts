import { LRUCache } from "lru-cache";
import { attemptsByOwner } from "../../accounts/teams/attempts";
import { findVersion, type VersionInfo } from "../../benchmarks/versions";
import type { ReportedSlices } from "../../formats/reported/types";
import { cacheOf } from "../../cache";
import { db } from "../../store/client";
import type { Benchmark, Submission } from "../../store/generated/client";
import { Catalog, type Slice } from "../scores/catalog";
import type { Reported } from "./entries";
import { Ranking } from "./ranking";
import { meanOf } from "../scores/mean";
import { loadRuns, type Run } from "../scores/runs";

/** Everyone on one version of a board, as it stood at one revision. */
export class Standings {
  /** The run, or the mean of repeats, that stands for each system, earliest first. */
  readonly current: Run[];
  private readonly bySystem = new Map<string, Run[]>();
  private readonly rankings = new LRUCache<string, Ranking>({ max: 64 });

  constructor(
    readonly benchmark: Benchmark,
    readonly version: VersionInfo | null,
    readonly catalog: Catalog,
    published: Run[],
    /** On the board, but with no scores for this version. */
    readonly unscored: Submission[],
    readonly reported: Reported[],
    /** By owner. Only with hidden answers. */
    readonly attempts: Map<string | null, number>,
    /** "lifted" where the board has a time limit, and this is the view without it. */
    readonly timeLimit: "none" | "applied" | "lifted",
  ) {
    for (const run of published) {
      const { systemId } = run.submission;
      this.bySystem.set(systemId, [...this.history(systemId), run]);
    }
    // A run that came after a version was replaced has no scores there, so the one before it
    // stands.
    const later = new Set(
      version?.status === "retired" ? unscored.map(({ systemId }) => systemId) : [],
    );
    const stands = (run: Run) =>
      run.submission.onBoard ||
      (later.has(run.submission.systemId) && this.history(run.submission.systemId).at(-1) === run);
    this.current = published
      .filter(stands)
      .map((run) => meanOf(run, this.history(run.submission.systemId)));
  }

  history(systemId: string): Run[] {
    return this.bySystem.get(systemId) ?? [];
  }

  hasRanked(slice: Slice): boolean {
    return this.rankings.has(JSON.stringify([slice.tags, slice.mix]));
  }

  ranking(slice: Slice): Ranking {
    const key = JSON.stringify([slice.tags, slice.mix]);
    if (!this.rankings.has(key)) this.rankings.set(key, new Ranking(this, slice));
    return this.rankings.get(key)!;
  }
}

function withoutTimeLimit(version: VersionInfo): VersionInfo {
  return {
    ...version,
    timeLimitSeconds: null,
    signature: version.signature.replace(/\|limit:[^|]*/, ""),
  };
}

async function readStandings(
  benchmark: Benchmark,
  number: number | undefined,
  untimed: boolean,
): Promise<Standings> {
  const benchmarkId = benchmark.id;
  const [stored, submissions, rows] = await Promise.all([
    findVersion(benchmark, number),
    db().submission.findMany({
      where: { benchmarkId, visibility: "public" },
      include: { profile: true },
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    }),
    db().reportedResult.findMany({
      where: { benchmarkId },
      include: { profile: true },
      orderBy: { system: "asc" },
    }),
  ]);
  // With hidden answers, a second view of one upload would tell a second score.
  const hasTimeLimit =
    !benchmark.hidden && (!!stored?.timeLimitSeconds || rows.some((row) => row.untimed));
  const lifted = untimed && hasTimeLimit;
  const version = stored && lifted ? withoutTimeLimit(stored) : stored;
  const reported = rows.map((row) => ({
    ...row,
    slices: (lifted ? (row.untimed ?? {}) : row.slices) as ReportedSlices,
  }));
  const reportedTags = reported.flatMap(({ slices }) => Object.keys(slices)).filter(Boolean);
  const [catalog, runs, attempts] = await Promise.all([
    Catalog.of(benchmark, version, reportedTags),
    version ? loadRuns(submissions, version) : [],
    benchmark.hidden ? attemptsByOwner(benchmarkId) : new Map<string, number>(),
  ]);
  const scored = new Set(runs.map(({ submission }) => submission));
  const unscored = submissions.filter((each) => each.onBoard && !scored.has(each));
  return new Standings(
    benchmark,
    version,
    catalog,
    runs,
    unscored,
    reported,
    attempts,
    lifted ? "lifted" : hasTimeLimit ? "applied" : "none",
  );
}

const cached = cacheOf<Standings>("standings", 50);

/**
 * The benchmark has just been read, so its revision tells whether another process has changed the
 * board.
 */
export function getStandings(
  benchmark: Benchmark,
  { version: number, untimed = false }: { version?: number; untimed?: boolean } = {},
): Promise<Standings> {
  const read = () => readStandings(benchmark, number, untimed);
  return cached([benchmark.id, number, untimed], read, benchmark.revision);
}
