import type { Extractor } from "../extractor";
import type { RunDocument } from "./documents";
import { PredictionsFile } from "./predictions-file";
import { runDocuments, type RunOptions, type RunResult } from "./run-documents";

/** Opens a run's file, in which answers that had no price gain one if the extractor has prices. */
export function withRunFile<T>(
  out: string,
  { name, price }: Extractor,
  use: (file: PredictionsFile) => Promise<T>,
): Promise<T> {
  return PredictionsFile.with(out, name, (file) => {
    if (price) file.addCosts(price);
    return use(file);
  });
}

/** Runs an extractor on the documents that `out` does not hold yet, adding a JSON line for each. */
export function runExtractor(
  extractor: Extractor,
  documents: RunDocument[],
  out: string,
  options?: RunOptions,
): Promise<RunResult> {
  return withRunFile(out, extractor, (file) => runDocuments(extractor, documents, file, options));
}
