import { findBenchmark, findSubmission, notFound } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { isUserError, UserError } from "../../errors";
import type { Slice } from "../scores/catalog";
import { reportedEntry, runEntry, type Entry } from "../rankings/entries";
import type { Reported } from "../rankings/reported";
import { MAX_COMPARED } from "../scores/figures";
import type { SliceQuery } from "../scores/query";
import { loadMean } from "../scores/load-mean";
import { areRepeats } from "../scores/mean";
import { loadRuns, type Run, type Scores } from "../scores/runs";
import { getStandings, type Standings } from "../rankings/standings";

/** One side of a comparison: a run, reported figures, or published outputs that have both. */
export interface Contender {
  id: string;
  run?: Run;
  row?: Reported;
}

/** A contender's scores on each document: its run's, or those that its authors published. */
export const scoresBy = ({ run, row }: Contender): Scores | undefined => run ?? row!.scores;

/** The API throws what does not fit. The page notes it, and goes on without. */
export type Refuse = (error: UserError) => void;

/** A contender's figures on a slice, if it has any there. */
export function entryOn(
  { benchmark }: Standings,
  { run, row }: Contender,
  slice: Slice,
): Entry | null {
  return run ? runEntry(benchmark, run, slice, row) : reportedEntry(benchmark, row!, slice);
}

function ofRun(standings: Standings, run: Run): Contender {
  return { id: run.submission.id, run, row: standings.rowOf(run) };
}

async function ofSubmission(standings: Standings, submission: Run["submission"]) {
  const [run] = await loadRuns([submission], standings.version!);
  if (run) return ofRun(standings, run);
  throw new UserError(
    "conflict",
    `A run of ${submission.system} has no scores for this version of the benchmark.`,
  );
}

function ofReported(standings: Standings, id: string): Contender {
  const ranking = standings.overall;
  const entry = ranking.find(id);
  const run = entry && ranking.runOf(entry);
  if (run) return ofRun(standings, run);
  const row = standings.reported.find(
    ({ profile }) => id === `${standings.benchmark.slug}.${profile.slug}`,
  );
  if (!row) throw notFound("entry");
  if (!entry)
    throw new UserError("conflict", `${row.system} has no reported figures for this view.`);
  return { id, row };
}

/** The table that has the reported figures of an id. */
function tableOf(scored: Standings, id: string): Standings {
  const { apart, benchmark } = scored;
  const isApart = apart?.reported.some(({ profile }) => id === `${benchmark.slug}.${profile.slug}`);
  return isApart ? apart! : scored;
}

/** A repeat stands for its group's mean, unless it is compared with another of that group. */
async function withMeans(viewer: Viewer, { version }: Standings, contenders: Contender[]) {
  const runs = contenders.flatMap(({ run }) => run ?? []);
  return Promise.all(
    contenders.map(async (contender) => {
      const { run } = contender;
      if (!run || runs.some((other) => other !== run && areRepeats(run, other))) return contender;
      return { ...contender, run: await loadMean(viewer, run, version!) };
    }),
  );
}

/**
 * The entries that some ids name. The first that the viewer may see decides the benchmark, and the
 * rules that the others must follow.
 */
export async function findContenders(
  viewer: Viewer,
  ids: string[],
  query: SliceQuery,
  refuse: Refuse,
) {
  let scored: Standings | undefined;
  let standings: Standings | undefined;
  const contenders: Contender[] = [];

  async function add(id: string) {
    const submission = id.includes(".") ? undefined : await findSubmission(viewer, id);
    const benchmark = submission?.benchmark ?? (await findBenchmark(viewer, id.split(".")[0]!));
    if (!standings) scored = undefined;
    else if (standings.benchmark.id !== benchmark.id)
      throw new UserError("bad_request", "Only entries of one benchmark can be compared.");
    scored ??= await getStandings(benchmark, query);
    const board = submission ? scored : tableOf(scored, id);
    if (standings && standings !== board)
      throw new UserError(
        "bad_request",
        "Its authors' figures follow other rules than runs scored here, so they can be compared only with each other.",
      );
    const found = submission ? await ofSubmission(board, submission) : ofReported(board, id);
    standings = board;
    if (contenders.every((other) => other.id !== found.id)) contenders.push(found);
  }

  if (ids.length > MAX_COMPARED)
    refuse(new UserError("bad_request", `At most ${MAX_COMPARED} entries can be compared.`));
  for (const id of ids.slice(0, MAX_COMPARED)) {
    await add(id).catch((error: unknown) => {
      if (!isUserError(error)) throw error;
      refuse(error);
    });
  }
  return standings && { standings, contenders: await withMeans(viewer, standings, contenders) };
}

export type Found = NonNullable<Awaited<ReturnType<typeof findContenders>>>;
