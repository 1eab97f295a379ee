import { declaredSchemaOf } from "../formats/benchmark/conventions";
import { checkSchema } from "../formats/benchmark/read";
import type { Benchmark } from "../formats/benchmark/types";
import { withScratch } from "../formats/disk/files";
import { writeCombined } from "../formats/predictions/combined";
import { combinePredictions } from "../gold/combine";
import { spoolRuns, type VoiceFiles } from "./spool-runs";

interface Options {
  write(line: string): void;
  onProgress?(done: number, total: number): void;
}

/** Writes one prediction a document, holding one in memory at a time. It uses only the schemas. */
export function combineFiles(
  { entries, rulebook }: Benchmark,
  runs: VoiceFiles[],
  { write, onProgress }: Options,
) {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const schemaOf = (id: string) => declaredSchemaOf(byId.get(id)!);
  return withScratch(async (folder) => {
    const directory = { ids: [...byId.keys()], rulebook, schemaOf };
    const { predictionsOf, problems } = await spoolRuns(directory, runs, folder);
    const report = {
      documents: 0,
      /** How many documents each run answered. */
      answered: runs.map(() => 0),
      values: 0,
      unanimous: 0,
      unpriced: 0,
      costUsd: 0,
      problems,
    };
    for (const [at, { id }] of entries.entries()) {
      const schema = schemaOf(id);
      checkSchema(id, schema, rulebook);
      const predictions = predictionsOf(id);
      const combined = combinePredictions(schema, predictions, rulebook);
      onProgress?.(at + 1, entries.length);
      if (!combined) continue;
      write(writeCombined(combined, schema, runs.length));

      const scores = Object.values(combined.answer?.confidence ?? {});
      report.documents++;
      for (const [run, each] of predictions.entries()) if (each?.answer) report.answered[run]!++;
      report.values += scores.length;
      report.unanimous += scores.filter((score) => score === 1).length;
      report.unpriced += Number(combined.costUsd === null);
      report.costUsd += combined.costUsd ?? 0;
    }
    return report;
  });
}

export type CombineReport = Awaited<ReturnType<typeof combineFiles>>;
