import { z } from "zod";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { UserError } from "../../errors";
import { flag } from "../../input";
import { MISTAKE_KINDS } from "../../mistakes/kinds";
import { sum } from "../../stats/sample";
import { storedAnswers } from "../comparisons/stored-answers";
import { findRuns } from "../rankings/find-runs";
import type { Standings } from "../rankings/standings";
import { pagingSchema, sliceQuerySchema } from "../scores/query";
import { resultsOf, type Run } from "../scores/runs";
import type { MistakeFilter } from "./filter";
import { runTask } from "./run-task";
import { talliesOf } from "./tallies";
import type { MistakeRow } from "./tasks";

export const mistakesQuerySchema = sliceQuerySchema.extend(pagingSchema(50).shape).extend({
  kind: z.enum(MISTAKE_KINDS).optional(),
  verdict: z.enum(["wrong", "omitted", "hallucinated"]).optional(),
  way: z.string().max(1000).optional().describe("A habit's `way`."),
  field: z.string().max(2000).optional().describe("Such as rows[].amount."),
  document: z.string().optional().describe("A document's id."),
  answered: flag.optional().describe("Leaves out documents with no answer in time."),
  since: z.string().optional().describe("Another submission, to list only what has changed."),
  change: z
    .enum(["broken", "fixed"])
    .default("broken")
    .describe("With `since`: this run's new mistakes, or the other's that are gone."),
});

export type MistakesQuery = z.output<typeof mistakesQuerySchema>;

interface Window {
  positions: number[];
  byDocument: number[];
  offset: number;
  limit: number;
}

/** Only the documents whose faults fall in the window are gone through again. */
async function rowsOf(standings: Standings, runs: Run[], filter: MistakeFilter, window: Window) {
  const { positions, byDocument, offset, limit } = window;
  const ranges = new Map<number, [number, number]>();
  let before = 0;
  byDocument.forEach((faults, at) => {
    const from = Math.max(0, offset - before);
    const to = Math.min(faults, offset + limit - before);
    if (from < to) ranges.set(positions[at]!, [from, to]);
    before += faults;
  });
  const { rulebook } = standings.version!;
  const waiting = [...ranges.values()];
  const rows: MistakeRow[] = [];
  for await (const batch of storedAnswers(standings, runs, [...ranges.keys()])) {
    const listing = { rulebook, ...batch, filter, ranges: waiting.splice(0, batch.names.length) };
    rows.push(...(await runTask("listFaults", listing, { lane: "large" })));
  }
  return rows;
}

/** A page of a run's mistakes across its documents. */
export async function readMistakes(viewer: Viewer, id: string, query: MistakesQuery) {
  const { kind, verdict, way, field, document, since, change, offset, limit } = query;
  if (since === id) throw new UserError("bad_request", "since: must be another submission");
  const found = await findRuns(viewer, since ? [id, since] : [id], query.version, "seeDetail");
  const { benchmark, standings } = found;
  await limitRate("costly requests", viewer);
  const runs = found.runs.map((run) => (query.untimed ? { ...run, timeLimitSeconds: null } : run));
  const slice = standings.catalog.slice(query.tag);
  // As in a comparison, nothing is fixed or broken in a document that one run did not attempt.
  const isCompared = (position: number) =>
    !since || runs.every((run) => resultsOf(run, [position])[0]!.status !== "missing");
  const positions = slice.positions.filter(
    (position) =>
      isCompared(position) &&
      (!query.answered || resultsOf(runs[0]!, [position])[0]!.status === "scored") &&
      (!document || standings.catalog.documents[position]!.name === document),
  );

  const sides = since && change === "fixed" ? runs.toReversed() : runs;
  const filter = { kind, verdict, way, field };
  const tallies = await talliesOf(standings, sides, positions);
  const { byDocument, kinds, fields } = await runTask(
    "countFaults",
    { tallies, filter },
    { lane: "large" },
  );
  return {
    benchmark,
    standings,
    slice,
    kinds,
    fields,
    run: runs[0]!,
    other: runs[1],
    total: sum(byDocument),
    documents: byDocument.filter(Boolean).length,
    rows: await rowsOf(standings, sides, filter, { positions, byDocument, offset, limit }),
  };
}

export type MistakesView = Awaited<ReturnType<typeof readMistakes>>;
