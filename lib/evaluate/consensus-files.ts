import { isUserError } from "../errors";
import { loadDocument } from "../formats/benchmark/read";
import type { Benchmark, BenchmarkDocument, BenchmarkEntry } from "../formats/benchmark/types";
import { withScratch } from "../formats/disk/files";
import { auditDocument } from "../gold/audit";
import { strongestFirst, type Dispute, type Voice } from "../gold/dispute";
import { draftDocument } from "../gold/draft";
import { directoryOf } from "./score-files";
import { spoolRuns, type VoiceFiles, type VoiceProblem } from "./spool-runs";

export interface Draft {
  /** As it came, without gold. */
  original: BenchmarkDocument;
  document: BenchmarkDocument;
  /** The cells and records that the draft leaves open. */
  disputes: Dispute[];
}

export interface ConsensusOptions {
  onProgress?(done: number, total: number): void;
  onDraft?(draft: Draft, entry: BenchmarkEntry): Promise<void>;
}

export interface ConsensusReport {
  audited: number;
  /** Where the voices agree against existing gold, strongest first. */
  findings: Dispute[];
  /** The documents that had no gold, each with what is left to review. */
  drafts: { document: string; disputes: Dispute[] }[];
  problems: VoiceProblem[];
}

/**
 * Audits the documents that have gold and drafts those that have none, holding one document in
 * memory at a time.
 */
export function consensusOfFiles(
  benchmark: Benchmark,
  voices: VoiceFiles[],
  { onProgress, onDraft }: ConsensusOptions = {},
): Promise<ConsensusReport> {
  const { entries, rulebook } = benchmark;
  const report: ConsensusReport = { audited: 0, findings: [], drafts: [], problems: [] };

  function draft(document: BenchmarkDocument, answered: Voice[]) {
    try {
      return draftDocument(document, answered, rulebook);
    } catch (error) {
      if (!isUserError(error)) throw error;
      report.problems.push({ voice: "", file: "", message: error.message });
      return undefined;
    }
  }

  return withScratch(async (folder) => {
    const { predictionsOf, problems } = await spoolRuns(directoryOf(benchmark), voices, folder);
    report.problems = problems;
    for (const [at, entry] of entries.entries()) {
      const { document } = loadDocument(entry, rulebook);
      const answered = predictionsOf(entry.id).flatMap((prediction, run) =>
        prediction?.answer ? { name: voices[run]!.name, answer: prediction.answer } : [],
      );
      const drafted = document.gold === null ? draft(document, answered) : undefined;
      if (drafted) {
        report.drafts.push({ document: entry.id, disputes: drafted.disputes });
        await onDraft?.({ ...drafted, original: document }, entry);
      } else if (document.gold !== null && answered.length > 1) {
        report.audited++;
        for (const dispute of auditDocument(document, answered, rulebook))
          report.findings.push(dispute);
      }
      onProgress?.(at + 1, entries.length);
    }
    report.findings.sort(strongestFirst);
    return report;
  });
}
