import type { SourceFile } from "../../formats/files";
import type { RulebookName } from "../../scoring";
import type { Sharing } from "../score-files";

export interface ThreadJob {
  benchmarkFiles: SourceFile[];
  files: SourceFile[];
  rulebook: RulebookName;
  answerPath?: string;
  sharing: Sharing;
}
