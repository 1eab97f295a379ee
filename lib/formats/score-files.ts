import { signatureOf, summarize } from "../scoring";
import { benchmarkDigest, byId, loadDocument } from "./benchmark/read";
import type { Benchmark, BenchmarkDocument, BenchmarkEntry } from "./benchmark/types";
import { readBytes, type SourceFile } from "./files";
import { countPages } from "./pdf";
import { PredictionReader, type DocumentDirectory } from "./predictions/read";
import { reportDocument, scorePrediction } from "./predictions/score";
import type { Prediction } from "./predictions/types";

export interface ScoreOptions {
  onProgress?(done: number, total: number): void;
  /** A judge's name for the signature, and its way of adding accepted readings to a document before it is scored. */
  judge?: { name: string; amend(document: BenchmarkDocument, prediction: Prediction): Promise<BenchmarkDocument> };
}

export function directoryOf({ entries }: Benchmark): DocumentDirectory {
  const byName = new Map(entries.map((entry) => [entry.id, entry]));
  return { ids: [...byName.keys()], schemaOf: (id) => byName.get(id)!.read(byName.get(id)!.source()).schema };
}

/** Scores prediction files against a benchmark on disk, holding one document in memory at a time. */
export async function scoreFiles(benchmark: Benchmark, files: SourceFile[], { onProgress, judge }: ScoreOptions = {}) {
  const { rules } = benchmark;
  const waiting = new Map(benchmark.entries.map((entry) => [entry.id, entry]));
  const digests: { id: string; digest: string }[] = [];
  const results: (ReturnType<typeof reportDocument> & { pages: number | null })[] = [];

  async function score(entry: BenchmarkEntry, prediction?: Prediction) {
    waiting.delete(entry.id);
    const { document, digest } = loadDocument(entry, rules);
    if (document.gold === null)
      return void reader.problems.push({ file: "", message: `${entry.id} has no gold yet, so it is not scored.` });
    // Pages matter only to cost, and opening a PDF is slow.
    const pages = entry.pdf && (prediction?.costUsd ?? null) !== null ? await countPages(readBytes(entry.pdf)) : null;
    const result = scorePrediction(
      judge && prediction ? await judge.amend(document, prediction) : document,
      prediction,
      rules,
      pages,
    );
    digests.push({ id: entry.id, digest });
    results.push({ ...reportDocument(result), pages: result.pages });
    onProgress?.(results.length, benchmark.entries.length);
  }

  const reader = new PredictionReader(files, directoryOf(benchmark));
  for (const prediction of reader) await score(waiting.get(prediction.id)!, prediction);
  for (const entry of waiting.values()) await score(entry);

  results.sort(byId);
  return {
    signature: signatureOf({ rules, benchmark: benchmarkDigest(digests.sort(byId)), judge: judge?.name }),
    summary: summarize(results),
    documents: results.map(reportDocument),
    problems: reader.problems,
  };
}

export type ScoreReport = Awaited<ReturnType<typeof scoreFiles>>;
