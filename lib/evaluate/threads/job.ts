import type { TruthPicks } from "../../formats/benchmark/types";
import type { Picks } from "../../formats/entries/types";
import type { SourceFile } from "../../formats/files";
import type { RulebookName } from "../../scoring";
import type { Sharing } from "../score-files";

export interface ThreadJob {
  benchmarkFiles: SourceFile[];
  files: SourceFile[];
  rulebook: RulebookName;
  picks?: Picks;
  truthPicks?: TruthPicks;
  sharing: Sharing;
}
