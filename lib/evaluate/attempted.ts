import { UserError } from "../errors";
import type { Benchmark } from "../formats/benchmark/types";
import type { Picks } from "../formats/entries/types";
import type { SourceFile } from "../formats/disk/files";
import { PredictionReader } from "../formats/predictions/read";
import { directoryOf } from "./score-files";

/** The documents that every one of some runs answers. One on which a run failed is among them. */
export function attemptedBy(benchmark: Benchmark, runs: SourceFile[][], picks?: Picks): string[] {
  const answered = runs.map((files) => {
    const found = [...new PredictionReader(files, directoryOf(benchmark), picks).unread()];
    return new Set(found.filter(({ read }) => read).map(({ id }) => id));
  });
  const ids = [...answered[0]!].filter((id) => answered.every((own) => own.has(id)));
  if (ids.length) return ids;
  const who = runs.length > 1 ? "both the run and the baseline answer" : "the run answers";
  throw new UserError("bad_input", `There is no document that ${who}, so nothing was scored.`);
}
