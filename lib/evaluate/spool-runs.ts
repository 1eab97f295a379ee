import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { isUserError, UserError } from "../errors";
import { withUnpackedAnswers } from "../formats/disk/archives";
import { readBytes, type ByteRange, type SourceFile } from "../formats/disk/files";
import { PredictionReader } from "../formats/predictions/read";
import type { DocumentDirectory, Prediction, Problem } from "../formats/predictions/types";

export interface VoiceFiles {
  name: string;
  files: SourceFile[];
}

export type VoiceProblem = Problem & { voice: string };

/** Each run gives its documents in its own order, so they wait in a folder until all are in. */
export async function spoolRuns(directory: DocumentDirectory, runs: VoiceFiles[], folder: string) {
  const file = { name: "An answer", path: join(folder, "answers"), size: 0 };
  const ranges = runs.map(() => new Map<string, ByteRange>());
  const problems: VoiceProblem[] = [];
  for (const [at, { name, files }] of runs.entries()) {
    await withUnpackedAnswers(files, async (unpacked) => {
      const reader = new PredictionReader(unpacked, directory);
      for (const prediction of reader) {
        const bytes = serialize(prediction);
        appendFileSync(file.path, bytes);
        ranges[at]!.set(prediction.id, { start: file.size, end: file.size + bytes.length });
        file.size += bytes.length;
      }
      for (const problem of reader.problems) problems.push({ voice: name, ...problem });
    }).catch((error: unknown) => {
      throw isUserError(error) ? new UserError(error.code, `${name}: ${error.message}`) : error;
    });
  }

  /** One for each run, in order. */
  const predictionsOf = (id: string) =>
    ranges.map((own) => {
      const range = own.get(id);
      return range && (deserialize(readBytes(file, range)) as Prediction);
    });
  return { predictionsOf, problems };
}
