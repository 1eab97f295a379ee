import type { TruthPicks } from "../../formats/benchmark/types";
import type { SourceFile } from "../../formats/disk/files";
import type { RulebookName } from "../../scoring";
import type { ScoreOptions, Sharing } from "../score-files";

export interface ThreadJob extends Pick<ScoreOptions, "picks" | "only" | "habits"> {
  benchmarkFiles: SourceFile[];
  files: SourceFile[];
  rulebook: RulebookName;
  truthPicks?: TruthPicks;
  sharing: Sharing;
}
