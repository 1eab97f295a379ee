import { pagesOf } from "../formats/benchmark/document-files";
import { benchmarkDigest, byId, loadDocument } from "../formats/benchmark/read";
import type { Benchmark, BenchmarkDocument, BenchmarkEntry } from "../formats/benchmark/types";
import { type SourceFile } from "../formats/files";
import { PredictionReader, type DocumentDirectory } from "../formats/predictions/read";
import type { Prediction, Problem } from "../formats/predictions/types";
import { signatureOf, summarize } from "../scoring";
import { reportDocument, scorePrediction } from "./score-prediction";

export interface ScoreOptions {
  onProgress?(done: number, total: number): void;
  /**
   * A judge's name for the signature, and its way of adding accepted readings to a document before
   * it is scored.
   */
  judge?: {
    name: string;
    amend(document: BenchmarkDocument, prediction: Prediction): Promise<BenchmarkDocument>;
  };
}

export function directoryOf({ entries }: Benchmark): DocumentDirectory {
  const byName = new Map(entries.map((entry) => [entry.id, entry]));
  return {
    ids: [...byName.keys()],
    schemaOf: (id) => byName.get(id)!.read(byName.get(id)!.source()).schema,
  };
}

/** What one thread has scored. The problems in the prediction files are the same for all. */
export interface Share {
  documents: {
    id: string;
    digest: string;
    result?: ReturnType<typeof reportDocument> & { pages: number | null };
  }[];
  problems: Problem[];
}

/**
 * Scores the documents that `claims` gives it, by their place in the benchmark, holding one in
 * memory at a time.
 */
export async function scoreShare(
  benchmark: Benchmark,
  files: SourceFile[],
  claims: (position: number) => boolean,
  { onProgress, judge }: ScoreOptions = {},
): Promise<Share> {
  const { rulebook, entries } = benchmark;
  const waiting = new Map(entries.map(({ id }, position) => [id, position]));
  const documents: Share["documents"] = [];

  async function resultOf(
    entry: BenchmarkEntry,
    document: BenchmarkDocument,
    prediction?: Prediction,
  ) {
    // Pages matter only to cost, and opening a PDF is slow.
    const pages =
      (prediction?.costUsd ?? null) !== null ? await pagesOf(entry.file, document.pages) : null;
    const amended = judge && prediction ? await judge.amend(document, prediction) : document;
    const result = scorePrediction(amended, prediction, rulebook, pages);
    return { ...reportDocument(result), pages: result.pages };
  }

  async function score(position: number, prediction?: Prediction) {
    const entry = entries[position]!;
    waiting.delete(entry.id);
    if (claims(position)) {
      const { document, digest } = loadDocument(entry, rulebook);
      documents.push({
        id: entry.id,
        digest,
        result: document.gold === null ? undefined : await resultOf(entry, document, prediction),
      });
    }
    onProgress?.(entries.length - waiting.size, entries.length);
  }

  const reader = new PredictionReader(files, directoryOf(benchmark));
  for (const prediction of reader) await score(waiting.get(prediction.id)!, prediction);
  for (const position of waiting.values()) await score(position);
  return { documents, problems: reader.problems };
}

export function reportOf({ rulebook }: Benchmark, shares: Share[], judge?: string) {
  const documents = shares.flatMap((share) => share.documents).sort(byId);
  const results = documents.flatMap(({ result }) => result ?? []);
  const withoutGold = documents.flatMap(({ id, result }) =>
    result ? [] : { file: "", message: `${id} has no gold yet, so it is not scored.` },
  );
  return {
    signature: signatureOf({
      rulebook,
      judge,
      benchmark: benchmarkDigest(documents.filter(({ result }) => result)),
    }),
    summary: summarize(results),
    documents: results.map(reportDocument),
    problems: shares[0]!.problems.concat(withoutGold),
  };
}

export type ScoreReport = ReturnType<typeof reportOf>;

/** Scores prediction files against a benchmark on disk. */
export async function scoreFiles(
  benchmark: Benchmark,
  files: SourceFile[],
  options: ScoreOptions = {},
): Promise<ScoreReport> {
  return reportOf(
    benchmark,
    [await scoreShare(benchmark, files, () => true, options)],
    options.judge?.name,
  );
}
