// A run's scores may be millions, so they are pooled in another process, and only once.
import pMap from "p-map";
import { policyOf } from "../../accounts/policy";
import { digestOf } from "../../digest";
import type { ConfidenceFigures, DocumentResult } from "../../scoring";
import { average } from "../../stats/sample";
import { readChunks, writeChunks } from "../../store/chunks";
import { pooledFormat } from "../../store/formats";
import type { Benchmark } from "../../store/generated/client";
import { pooledKey } from "../../store/keys";
import { readScores } from "../../store/results";
import type { Slice } from "../scores/catalog";
import { meanFigures } from "../scores/mean-figures";
import { runTask } from "./run-task";
import { resultsOf, strataOf, weightedMean, type Run } from "../scores/runs";
import { cacheOf } from "../../runtime/cache";
import type { poolScores } from "./tasks";

export type ConfidenceDetail = ReturnType<typeof poolScores>;

const shareFigures = cacheOf<ConfidenceFigures | null>("confidence figures", 20_000);
const shareDetail = cacheOf<ConfidenceDetail>("confidence details", 500);

const isScored = ({ returned }: DocumentResult) => !!returned?.scored;

/** Whether any of its documents has a score. It reads only the figures. */
export const statesConfidence = ({ figures }: Run) => figures.returnedScored.some(Boolean);

export function poolKeyOf({ scoringId, timeLimitSeconds }: Run, positions: number[]): string {
  const digest = digestOf([JSON.stringify([timeLimitSeconds, positions])]);
  return pooledKey(scoringId, digest.slice(0, 32));
}

/** A late document has no returned cells, so its scores are not even read. */
export async function withPackedScores(run: Run, positions: number[]) {
  const results = resultsOf(run, positions);
  const wanted = positions.filter((_, at) => isScored(results[at]!));
  const stored = await readScores(run.scoringId, wanted);
  const packed = new Map(wanted.map((position, at) => [position, stored[at]]));
  return results.map(({ status, returned, cells }, at) => ({
    status,
    returned,
    cells,
    packed: packed.get(positions[at]!),
  }));
}

function pool(run: Run, positions: number[]): Promise<ConfidenceDetail> {
  return shareDetail([poolKeyOf(run, positions)], async () =>
    runTask("poolScores", { documents: await withPackedScores(run, positions) }, { lane: "pages" }),
  );
}

/** `lasts` keeps the figures in the database, for other processes and the next start. */
function figuresOn(run: Run, positions: number[], lasts: boolean) {
  const key = poolKeyOf(run, positions);
  return shareFigures([key], async () => {
    const stored = (await readChunks([key])).get(key);
    if (stored) return pooledFormat.unpack(stored).figures;
    const { figures } = await pool(run, positions);
    const chunks = [pooledFormat.pack({ figures })];
    if (lasts) await writeChunks([{ key, chunks }], { scoringId: run.scoringId });
    return figures;
  });
}

/** `summary.confidence`. Under a mix, each figure is the weighted mean of the domains'. */
export async function confidenceOf(
  benchmark: Benchmark,
  run: Run,
  slice: Slice,
): Promise<ConfidenceFigures | null> {
  if (run.repeats) {
    const all = await pMap(run.repeats, (each) => confidenceOf(benchmark, each, slice), {
      concurrency: 1,
    });
    const stated = all.filter((figures) => figures !== null);
    const coverage = average(all.map((figures) => figures?.coverage ?? 0));
    return stated.length ? { ...meanFigures(stated), coverage } : null;
  }
  if (!policyOf(benchmark).showsDetail || !statesConfidence(run)) return null;
  // Combinations of tags are without number, so theirs are not kept.
  if (!slice.mix.length) return figuresOn(run, slice.positions, slice.tags.length <= 1);
  const parts = await pMap(
    strataOf(slice.positions, slice),
    async ({ items, weight }) => ({
      weight,
      figures: await figuresOn(run, items, !slice.tags.length),
    }),
    { concurrency: 1 },
  );
  if (!parts.some(({ figures }) => figures)) return null;
  const mean = (name: keyof ConfidenceFigures, otherwise: number | null = null) =>
    weightedMean(
      parts.map(({ weight, figures }) => ({ weight, value: figures?.[name] ?? otherwise })),
    );
  return {
    coverage: mean("coverage", 0)!,
    augrc: mean("augrc")!,
    auroc: mean("auroc"),
    brier: mean("brier")!,
    ece: mean("ece")!,
  };
}

/** The curve, the bins and the surest mistakes of a slice's documents, unweighted. */
export async function confidenceDetailOf(benchmark: Benchmark, run: Run, { positions }: Slice) {
  if (!policyOf(benchmark).showsDetail || !statesConfidence(run)) return null;
  const detail = await pool(run, positions);
  return detail.figures && { ...detail, figures: detail.figures };
}
