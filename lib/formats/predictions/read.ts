import type { Picks } from "../entries/types";
import type { SourceFile } from "../disk/files";
import { checkOf, problemsOf, refuseMixedPlaces, type Findings, type UploadCheck } from "./check";
import { EntryReader } from "./entries";
import { readPrediction } from "./read-prediction";
import { SharedLines } from "../entries/shared-lines";
import type { DocumentDirectory, Prediction, Problem } from "./types";

/**
 * Reads an upload one document at a time. Its problems and its check are complete once the
 * iteration has ended.
 */
export class PredictionReader implements Iterable<Prediction> {
  readonly findings: Findings;
  private readonly entries: EntryReader;
  private hasExample = false;

  constructor(
    files: SourceFile[],
    private readonly directory: DocumentDirectory,
    private readonly options: Picks & { toldLines?: Int32Array } = {},
  ) {
    const { toldLines, ...picks } = options;
    const sharedLines = toldLines && new SharedLines(toldLines, directory.ids);
    this.entries = new EntryReader(files, directory, picks, sharedLines);
    this.findings = { files: this.entries.findings, documents: [] };
  }

  get problems(): Problem[] {
    return problemsOf(this.findings);
  }

  get check(): UploadCheck {
    return checkOf(this.findings, this.directory.ids);
  }

  *[Symbol.iterator](): Iterator<Prediction> {
    for (const { read } of this.unread()) yield read!();
    refuseMixedPlaces(this.findings);
  }

  /**
   * For threads that share an upload: each looks for the answers of its own documents only. One that
   * another thread has parsed cannot be read here.
   */
  *unread(): Iterable<{ id: string; read?: () => Prediction }> {
    const { directory, entries, options } = this;
    for (const entry of entries) {
      const read = () => {
        const { prediction, findings } = readPrediction(entry, {
          schema: directory.schemaOf(entry.id),
          rulebook: directory.rulebook,
          answerPath: options.answerPath?.trim() || undefined,
          notANumbers: entries.notANumbers,
          needsExample: !this.hasExample,
        });
        this.hasExample ||= findings.sample !== undefined;
        this.findings.documents.push(findings);
        return prediction;
      };
      yield { id: entry.id, read: entry.isElsewhere ? undefined : read };
    }
  }
}
