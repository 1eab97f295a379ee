import { z } from "zod";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { newestVersion } from "../benchmarks/versions";
import { digestOf } from "../digest";
import { UserError } from "../errors";
import { systemKeyOf } from "../formats/names/system-names";
import { db, type Transaction } from "../store/client";
import type { Benchmark, PaidRun } from "../store/generated/client";
import { isExhausted } from "../workers/pool";
import { readCatalog, resolveSetup } from "./catalog";
import { findRunnable, runsOf } from "./permission";
import { runTask } from "./run-task";
import { instructionsSchema, MAX_SYSTEMS, setupFormat, setupSchema, type Setup } from "./setup";
import { sourcesOf } from "./sources";
import { readRecords, type Records } from "./store";

/** With fewer answers, their cost a page says less than the prices do. */
const ENOUGH_TO_ESTIMATE = 5;
const QUOTE_SECONDS = 60;

/** Room for every system that a page lists, ticked or not. */
export const quoteSchema = z.object({
  systems: z
    .array(setupSchema)
    .min(1)
    .max(4 * MAX_SYSTEMS),
  instructions: instructionsSchema,
});

/** The same for setups whose answers can stand for each other. Prices change no answer. */
export function setupKeyOf(setup: Setup): string {
  const { extractor, system, instructions, citations, confidence, structured, temperature } = setup;
  const options = [!!citations, !!confidence, !!structured, temperature];
  return digestOf([JSON.stringify([extractor, systemKeyOf(system), instructions, ...options])]);
}

export type RunRow = Omit<PaidRun, "receipt">;

/** The run that a setup would go on from. */
export function lastRunOf(viewer: Viewer, benchmark: Benchmark, setup: Setup, tx: Transaction) {
  return tx.paidRun.findFirst({
    where: { ...runsOf(viewer, benchmark), setupKey: setupKeyOf(setup) },
    orderBy: { createdAt: "desc" },
    omit: { receipt: true },
  });
}

/** Measured costs foretell the rest only if there are enough of them, at the same prices. */
function forEstimate(records: Records, last: RunRow | null, setup: Setup): Records {
  const before = last && setupFormat.unpack(last.setup);
  const prices = ["inputPrice", "outputPrice", "pagePrice"] as const;
  const isSamePrice = prices.every((key) => before?.[key] === setup[key]);
  if (isSamePrice && records.recorded.size >= ENOUGH_TO_ESTIMATE) return records;
  const lines = [...records.recorded];
  const recorded = new Map(lines.map(([id, line]) => [id, { ...line, costUsd: undefined }]));
  return { ...records, recorded };
}

/** What each setup would do on a benchmark. The page shows this, and a start goes by it. */
export async function planSetups<T extends Setup>(viewer: Viewer, slug: string, setups: T[]) {
  const benchmark = await findRunnable(viewer, slug);
  const version = await newestVersion(benchmark.id);
  if (!version) throw new UserError("conflict", "This board's data set has not been imported yet.");
  await limitRate("costly requests", viewer);
  const catalog = await readCatalog();
  const sources = await sourcesOf(benchmark, version.id);

  const found = [];
  for (const { provider, setup } of setups.map((each) => resolveSetup(catalog, each))) {
    const last = await lastRunOf(viewer, benchmark, setup, db());
    const records: Records =
      last && !setup.afresh
        ? await readRecords(last.id, sources.documents)
        : { recorded: new Map(), pending: new Map() };
    found.push({ provider, setup, last, records });
  }
  const asked = found.map(({ setup, last, records }) => ({
    setup,
    records: forEstimate(records, last, setup),
  }));
  const limits = { lane: "large", account: viewer.account!.id, seconds: QUOTE_SECONDS } as const;
  const quotes = await runTask("quoteSetups", { sources, asked }, limits).catch((error) => {
    if (!isExhausted(error)) throw error;
    throw new UserError("too_large", "These schemas take too long to prepare for a provider.");
  });
  const { documents } = sources;
  return found.map((each, at) => ({ ...each, quote: quotes[at]!, benchmark, version, documents }));
}

export type Planned<T extends Setup> = Awaited<ReturnType<typeof planSetups<T>>>[number];

export async function quoteRuns(viewer: Viewer, slug: string, setups: Setup[]) {
  return (await planSetups(viewer, slug, setups)).map(({ setup, provider, quote, last }) => ({
    ...quote,
    error: quote.error ?? null,
    extractor: setup.extractor,
    recipient: provider.recipient,
    waiting: quote.waiting.length,
    isRunning: last?.state === "running",
    spentUsd: last && last.state !== "done" && !setup.afresh ? last.spentUsd : 0,
  }));
}

export type Quoted = Awaited<ReturnType<typeof quoteRuns>>[number];
