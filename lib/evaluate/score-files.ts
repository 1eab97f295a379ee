import { count, seconds } from "../display";
import { checkBenchmark, TruthLog } from "../formats/benchmark/check";
import { pagesOf } from "../formats/benchmark/document-files";
import { benchmarkDigest, byId, loadDocument } from "../formats/benchmark/read";
import type {
  Benchmark,
  BenchmarkDocument,
  BenchmarkEntry,
  TruthFindings,
} from "../formats/benchmark/types";
import type { Picks } from "../formats/entries/types";
import type { SourceFile } from "../formats/disk/files";
import {
  checkOf,
  problemsOf,
  refuseMixedPlaces,
  type Findings,
} from "../formats/predictions/check";
import { PredictionReader } from "../formats/predictions/read";
import type { DocumentDirectory, Prediction, Problem } from "../formats/predictions/types";
import type { DocumentFaults } from "../mistakes/faults";
import { summarizeMistakes } from "../mistakes/habits";
import {
  signatureOf,
  summarize,
  summarizeConfidence,
  withinTimeLimit,
  type Answer,
  type FieldTotals,
} from "../scoring";
import { slicesOf } from "./breakdown";
import { documentFaults } from "./document-faults";
import { worstFields } from "./field-totals";
import { reportDocument, scorePrediction, type ScoredDocument } from "./score-prediction";

export interface ScoreOptions {
  picks?: Picks;
  /** The ids of the documents to score, if not all. */
  only?: string[];
  /** Also finds the kind of each mistake, which takes a second pass over faulty documents. */
  habits?: boolean;
  onProgress?(done: number, total: number): void;
  onScored?(document: BenchmarkDocument, answer: Answer | undefined, result: ScoredDocument): void;
  /**
   * A judge's name for the signature, and its way of adding accepted readings to a document before
   * it is scored.
   */
  judge?: {
    name: string;
    amend(document: BenchmarkDocument): BenchmarkDocument;
  };
}

export function directoryOf({ entries, rulebook }: Benchmark): DocumentDirectory {
  const byName = new Map(entries.map((entry) => [entry.id, entry]));
  return {
    ids: [...byName.keys()],
    rulebook,
    schemaOf: (id) => byName.get(id)!.read(byName.get(id)!.source()).schema,
  };
}

/** What one thread has scored, and what it found in reading its documents. */
export interface Share {
  documents: {
    id: string;
    digest: string;
    result?: ReturnType<typeof reportDocument> &
      Pick<ScoredDocument, "pages" | "returned" | "scores"> & {
        tags: string[];
        diagnosis: { fields: FieldTotals[] };
        faults?: DocumentFaults;
      };
  }[];
  findings: Findings;
  truth: TruthFindings[];
}

/** What the threads that score one upload hold in common. */
export interface Sharing {
  /** A flag for each document, set by the first thread to reach it. */
  taken: Int32Array;
  /** The memory of `SharedLines`. */
  toldLines: Int32Array;
}

/** Scores the documents that no other thread takes, holding one in memory at a time. */
export async function scoreShare(
  benchmark: Benchmark,
  files: SourceFile[],
  { onProgress, onScored, judge, picks, only, habits }: ScoreOptions,
  sharing?: Sharing,
): Promise<Share> {
  const { rulebook, entries } = benchmark;
  const waiting = new Map(entries.map(({ id }, position) => [id, position]));
  const documents: Share["documents"] = [];
  const directory = directoryOf(benchmark);
  const wanted = only && new Set(only);
  const log = new TruthLog(benchmark);
  let current: BenchmarkDocument | undefined;

  async function resultOf(
    entry: BenchmarkEntry,
    document: BenchmarkDocument,
    prediction?: Prediction,
  ) {
    // Pages matter only to cost, and opening a PDF is slow.
    const pages =
      (prediction?.costUsd ?? null) !== null ? await pagesOf(entry.file, document.pages) : null;
    const amended = judge && prediction ? judge.amend(document) : document;
    const result = scorePrediction(amended, prediction, rulebook, pages);
    onScored?.(amended, prediction?.answer, result);
    const { returned, scores, diagnosis } = result;
    return {
      ...reportDocument(result),
      pages: result.pages,
      returned,
      scores,
      tags: document.tags,
      diagnosis: { fields: diagnosis.fields },
      faults: habits ? documentFaults(amended, prediction?.answer, result, rulebook) : undefined,
    };
  }

  function finish(id: string) {
    waiting.delete(id);
    onProgress?.(entries.length - waiting.size, entries.length);
  }

  async function score(position: number, read?: () => Prediction) {
    const entry = entries[position]!;
    const isMine = !sharing || !Atomics.exchange(sharing.taken, position, 1);
    if (isMine && (!wanted || wanted.has(entry.id))) {
      const loaded = loadDocument(entry, rulebook);
      const { document, digest } = loaded;
      log.add(loaded);
      current = document;
      const prediction = read?.();
      documents.push({
        id: entry.id,
        digest,
        result: document.gold === null ? undefined : await resultOf(entry, document, prediction),
      });
    }
    finish(entry.id);
  }

  // A schema may share its file with the gold, which is not parsed a second time for it.
  const schemaOf = (id: string) => (current?.id === id ? current.schema : directory.schemaOf(id));
  const options = { ...picks, toldLines: sharing?.toldLines };
  const reader = new PredictionReader(files, { ...directory, schemaOf }, options);
  for (const { id, read } of reader.unread()) {
    if (read) await score(waiting.get(id)!, read);
    else finish(id);
  }
  for (const position of waiting.values()) await score(position);
  return { documents, findings: reader.findings, truth: log.findings };
}

export function reportOf(benchmark: Benchmark, shares: Share[], judge?: string) {
  const { rulebook } = benchmark;
  const timeLimitSeconds = benchmark.timeLimitSeconds || undefined;
  const documents = shares.flatMap((share) => share.documents).sort(byId);
  const results = documents.flatMap(({ result }) =>
    result ? withinTimeLimit(result, timeLimitSeconds) : [],
  );
  const findings: Findings = {
    // Every thread goes through all the files.
    files: shares[0]!.findings.files,
    documents: shares.flatMap((share) => share.findings.documents),
  };
  refuseMixedPlaces(findings);
  const late = results
    .filter(({ status }) => status === "late")
    .map(({ id, latencyMs }): Problem => ({
      file: "",
      message: `${id} scores zero (late). It took ${seconds(latencyMs! / 1000)}, and the time limit is ${count(timeLimitSeconds!)} s.`,
    }));
  const { problems, ...groundTruth } = checkBenchmark(
    benchmark,
    shares.flatMap((share) => share.truth).sort(byId),
  );
  const faults = results.flatMap(({ faults, status }) =>
    faults && status === "late" ? { ...faults, counts: null } : (faults ?? []),
  );
  return {
    signature: signatureOf({
      rulebook,
      judge,
      timeLimitSeconds,
      benchmark: benchmarkDigest(documents.filter(({ result }) => result)),
    }),
    summary: { ...summarize(results), confidence: summarizeConfidence(results) },
    slices: slicesOf(results, benchmark.labels),
    worstFields: worstFields(results),
    ...(faults.length > 0 && { mistakes: summarizeMistakes(faults) }),
    documents: results.map(reportDocument),
    check: checkOf(
      findings,
      documents.map(({ id }) => id),
    ),
    groundTruth,
    problems: [
      ...problemsOf(findings),
      ...late,
      ...problems.map(({ file, message }): Problem => ({ file, message })),
    ],
  };
}

export type ScoreReport = ReturnType<typeof reportOf>;

/** Scores prediction files against a benchmark on disk. */
export async function scoreFiles(
  benchmark: Benchmark,
  files: SourceFile[],
  options: ScoreOptions = {},
): Promise<ScoreReport> {
  return reportOf(benchmark, [await scoreShare(benchmark, files, options)], options.judge?.name);
}
