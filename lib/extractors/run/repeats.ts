import { extname } from "node:path";
import type { Extractor } from "../extractor";
import { PredictionsFile, type Recorded } from "./predictions-file";

/** Each repeat has a file of its own, so no answer of one can stand in for another's. */
export function repeatFiles(out: string, repeats: number): string[] {
  const extension = extname(out);
  const stem = out.slice(0, -extension.length);
  return Array.from({ length: repeats }, (_, at) => `${stem}.${at + 1}${extension}`);
}

/** The lines of some files, for a limit on cost that holds over them all. */
export async function linesIn(files: string[], extractor: Extractor): Promise<Recorded[]> {
  const lines: Recorded[][] = [];
  for (const path of files) {
    await PredictionsFile.with(path, extractor.name, async (file) => {
      if (extractor.price) file.addCosts(extractor.price);
      lines.push([...file.recorded.values()]);
    });
  }
  return lines.flat();
}
