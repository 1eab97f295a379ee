import { extname } from "node:path";
import type { Extractor } from "../extractor";
import { withRunFile } from "./run-extractor";
import { spendingOf } from "./store";

/** Each repeat has a file of its own, so no answer of one can stand in for another's. */
export function repeatFiles(out: string, repeats: number): string[] {
  const extension = extname(out);
  const stem = out.slice(0, -extension.length);
  return Array.from({ length: repeats }, (_, at) => `${stem}.${at + 1}${extension}`);
}

/** All that some files may have cost, for a cap that holds over them together. */
export async function spentIn(files: string[], extractor: Extractor): Promise<number> {
  let usd = 0;
  for (const path of files)
    usd += await withRunFile(path, extractor, async (file) => spendingOf(file).atMostUsd);
  return usd;
}
