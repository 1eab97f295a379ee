import { LRUCache } from "lru-cache";
import { policyOf } from "../../accounts/policy";
import { attemptsByOwner } from "../../accounts/teams/attempts";
import { loadProducts } from "../../benchmarks/products/load";
import { factsOf, isAbout } from "../../benchmarks/reported";
import { findVersion, type VersionInfo } from "../../benchmarks/versions";
import type { TableFacts } from "../../formats/reported/types";
import type { Estimate } from "../../gold/estimate";
import { groupBy } from "../../group-by";
import { cacheOf } from "../../runtime/cache";
import { db } from "../../store/client";
import type { Benchmark, Submission, System } from "../../store/generated/client";
import { Catalog, type Slice } from "../scores/catalog";
import { isPartial } from "./entries";
import { withEstimate } from "./estimate";
import { Ranking } from "./ranking";
import { reportedOn, slicesOf, type Reported } from "./reported";
import { meanOf } from "../scores/mean";
import { loadRuns, type EstimatedVersion, type Run } from "../scores/runs";

export interface TableChoice {
  table?: "scored" | "paper";
  tag: string[];
  version?: number;
}

interface Parts {
  benchmark: Benchmark;
  catalog: Catalog;
  version?: VersionInfo | null;
  published?: Run[];
  unscored?: Submission[];
  reported: Reported[];
  table?: TableFacts;
  apart?: Standings;
  /** The rows of a table that stands apart, as far as they hold for these documents. */
  beside?: Reported[];
  hasOtherDocuments?: boolean;
  attempts?: Map<string | null, number>;
  timeLimit?: Standings["timeLimit"];
}

/** Everyone who can be ranked together on one version of a board, as it stood at one revision. */
export class Standings {
  readonly benchmark: Benchmark;
  version: EstimatedVersion | null;
  /** Set while its ground truth has questions that no version has settled. */
  estimate: Estimate | undefined;
  readonly catalog: Catalog;
  /** The run, or the mean of repeats, that stands for each system, earliest first. */
  readonly current: Run[];
  /** On the board, but with no scores for this version. */
  readonly unscored: Submission[];
  readonly reported: Reported[];
  /** Where those rows come from. */
  readonly table: TableFacts | undefined;
  /** Its authors' table, where that follows other rules than the runs that are scored here. */
  readonly apart: Standings | undefined;
  /** By owner. Only with hidden answers. */
  readonly attempts: Map<string | null, number>;
  /** "lifted" where the board has a time limit, and this is the view without it. */
  readonly timeLimit: "none" | "applied" | "lifted";
  /** Whether the table that stands apart lists other documents than this version has. */
  readonly hasOtherDocuments: boolean;
  private readonly beside: Reported[];
  private readonly rankings = new LRUCache<string, Ranking>({ max: 64 });

  constructor({ version = null, published = [], unscored = [], ...parts }: Parts) {
    this.benchmark = parts.benchmark;
    this.version = version;
    this.catalog = parts.catalog;
    this.unscored = unscored;
    this.reported = parts.reported;
    this.table = parts.table;
    this.apart = parts.apart;
    this.beside = parts.beside ?? parts.reported;
    this.hasOtherDocuments = parts.hasOtherDocuments ?? false;
    this.attempts = parts.attempts ?? new Map();
    this.timeLimit = parts.timeLimit ?? "none";
    const bySystem = groupBy(published, ({ submission }) => submission.systemId);
    const historyOf = ({ submission }: Run) => bySystem.get(submission.systemId)!;
    // A run that came after a version was replaced has no scores there, so the one before it
    // stands.
    const later = new Set(
      version?.status === "retired" ? unscored.map(({ systemId }) => systemId) : [],
    );
    const stands = (run: Run) =>
      run.submission.onBoard ||
      (later.has(run.submission.systemId) && historyOf(run).at(-1) === run);
    this.current = published.filter(stands).map((run) => meanOf(run, historyOf(run)));
  }

  /** What the publisher of a run's outputs reports of them. */
  rowOf({ submission: { source, systemId } }: Run): Reported | undefined {
    return source ? this.beside.find((row) => row.systemId === systemId) : undefined;
  }

  /**
   * What the board opens on. Its authors' table comes first until a run here has attempted every
   * document, unless it is about other documents.
   */
  get opening(): Standings {
    if (!this.apart || this.hasOtherDocuments) return this;
    return this.overall.entries.every(isPartial) ? this.apart : this;
  }

  /**
   * The table that an address asks for. Without a choice a slice is of the runs, which may be
   * complete on it, unless only the other table has that slice.
   */
  tableFor({ table, tag, version }: TableChoice): Standings {
    if (!this.apart || table) return (table === "paper" && this.apart) || this;
    if (version) return this;
    const runsFirst = this.opening === this || (tag.length > 0 && this.current.length > 0);
    const both = runsFirst ? [this, this.apart] : [this.apart, this];
    return both.find(({ catalog }) => tag.every((each) => catalog.has(each))) ?? this.opening;
  }

  /** The ranking on all its documents. */
  get overall(): Ranking {
    return this.ranking(this.catalog.slice([]));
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
  const [stored, published, storedRows, facts, productOf] = await Promise.all([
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
    factsOf(benchmarkId),
    loadProducts(),
  ]);
  function withProduct<T extends { profile: System }>(each: T): T {
    const { openWeights, recordedMaker } = productOf(each.profile);
    const maker = recordedMaker !== undefined && { organisation: recordedMaker };
    return { ...each, ...maker, profile: { ...each.profile, ...maker, openWeights } };
  }
  const submissions = published.map(withProduct);
  const rows = storedRows.map(withProduct);
  // With hidden answers, a second view of one upload would tell a second score.
  const hasTimeLimit =
    policyOf(benchmark).showsDetail &&
    (!!stored?.timeLimitSeconds || rows.some((row) => row.untimed));
  const lifted = untimed && hasTimeLimit;
  const version = stored && lifted ? withoutTimeLimit(stored) : stored;
  const timeLimit = lifted ? "lifted" : hasTimeLimit ? "applied" : "none";
  const source = rows.find(({ selfReported }) => !selfReported)?.source;
  const table = source === undefined ? undefined : { source, ...facts };
  const tags = rows.flatMap((row) => Object.keys(slicesOf(row, lifted))).filter(Boolean);
  const rowsOn = (catalog: Catalog) => reportedOn(rows, catalog, facts.documents, lifted);
  const tableAlone = () => {
    const catalog = Catalog.ofTable(benchmark, facts.documents, tags);
    return new Standings({ benchmark, catalog, reported: rowsOn(catalog), table, timeLimit });
  };
  if (!version) return tableAlone();

  const [catalog, runs, attempts] = await Promise.all([
    Catalog.of(benchmark, version, facts.rules ? [] : tags),
    loadRuns(submissions, version),
    policyOf(benchmark).countsAttempts ? attemptsByOwner(benchmarkId) : undefined,
  ]);
  const scored = new Set(runs.map(({ submission }) => submission));
  const unscored = submissions.filter((each) => each.onBoard && !scored.has(each));
  const here = {
    benchmark,
    version,
    catalog,
    published: runs,
    unscored,
    attempts,
    timeLimit,
  } as const;
  if (!facts.rules) return new Standings({ ...here, reported: rowsOn(catalog), table });
  const names = catalog.documents.map(({ name }) => name);
  const isSame = isAbout(facts, names);
  // Figures for other documents say nothing of these, but a run that was tuned stays so.
  const tuned = rowsOn(catalog).flatMap((row) => (row.tuned ? { ...row, slices: {} } : []));
  return new Standings({
    ...here,
    reported: [],
    apart: tableAlone(),
    beside: isSame ? rowsOn(catalog) : tuned,
    hasOtherDocuments: isSame === false,
  });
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
  const read = () => readStandings(benchmark, number, untimed).then(withEstimate);
  return cached([benchmark.id, number, untimed], read, benchmark.revision);
}
