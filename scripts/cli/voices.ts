import { realpath } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { VoiceProblem } from "../../lib/evaluate/spool-runs";
import { listPath } from "../../lib/formats/disk/files";
import { usageError } from "./command";

/**
 * A voice goes by its file's or folder's name, or by its whole path where two have the same name.
 */
export async function listVoices(paths: string[]) {
  if (paths.length < 2)
    throw usageError("Agreement takes two or more PREDICTIONS, each from another system.");
  const files = await Promise.all(paths.map(listPath));
  const real = await Promise.all(paths.map((path) => realpath(path)));
  const repeated = paths.find((_, at) => real.indexOf(real[at]!) < at);
  if (repeated) throw usageError(`${repeated} is given twice, but each system counts only once.`);
  const names = paths.map((path) =>
    basename(resolve(path)).replace(/(?<=.)(\.(jsonl?|zip|gz))+$/i, ""),
  );
  const distinct = new Set(names).size === names.length;
  return paths.map((path, at) => ({ name: distinct ? names[at]! : path, files: files[at]! }));
}

export function describeProblems(problems: VoiceProblem[]): string[] {
  const lines = problems.map(
    ({ voice, file, message }) => `  ${[voice, file, message].filter(Boolean).join(": ")}`,
  );
  return lines.length ? ["Problems", ...lines] : [];
}
