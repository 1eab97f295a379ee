// A file of votes says so at the start of each line, so that it cannot pass for one more system.
import type { Json } from "../../json/value";
import { headOf, type SourceFile } from "../disk/files";
import type { Prediction } from "./types";
import { writeRecord } from "./write-record";

const MARK = /^\s*\{\s*"combines"\s*:\s*(\d{1,3})\s*,/;

export function writeCombined(prediction: Prediction, schema: Json, runs: number): string {
  const { id, answer, failure } = prediction;
  const line = writeRecord({ id, schema }, answer ?? { error: failure!.message }, prediction);
  return `{"combines":${runs},${line.slice(1)}`;
}

/** How many runs these files are the vote of. Zero if they are one system's own. */
export const runsCombinedIn = (files: SourceFile[]) =>
  files.reduce(
    (most, file) => Math.max(most, Number(MARK.exec(headOf(file).toString())?.[1] ?? 0)),
    0,
  );
