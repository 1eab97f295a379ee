import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { isUserError, UserError } from "../errors";
import { withUnpackedAnswers } from "../formats/archives";
import { loadDocument } from "../formats/benchmark/read";
import type { Benchmark, BenchmarkDocument, BenchmarkEntry } from "../formats/benchmark/types";
import { readBytes, withScratch, type ByteRange, type SourceFile } from "../formats/files";
import { PredictionReader } from "../formats/predictions/read";
import type { Problem } from "../formats/predictions/types";
import { auditDocument } from "../gold/audit";
import { strongestFirst, type Dispute, type Voice } from "../gold/dispute";
import { draftDocument } from "../gold/draft";
import { directoryOf } from "./score-files";

export interface VoiceFiles {
  name: string;
  files: SourceFile[];
}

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
  problems: (Problem & { voice: string })[];
}

/**
 * Each voice gives its documents in its own order, so their answers wait on disk until all are in.
 */
async function spool(
  benchmark: Benchmark,
  voices: VoiceFiles[],
  folder: string,
  report: ConsensusReport,
) {
  const file = { name: "An answer", path: join(folder, "answers"), size: 0 };
  const ranges = new Map(benchmark.entries.map(({ id }) => [id, [] as ByteRange[]]));
  for (const { name, files } of voices) {
    await withUnpackedAnswers(files, async (unpacked) => {
      const reader = new PredictionReader(unpacked, directoryOf(benchmark));
      for (const { id, answer } of reader) {
        if (!answer) continue;
        const bytes = serialize({ name, answer } satisfies Voice);
        appendFileSync(file.path, bytes);
        ranges.get(id)!.push({ start: file.size, end: file.size + bytes.length });
        file.size += bytes.length;
      }
      for (const problem of reader.problems) report.problems.push({ voice: name, ...problem });
    }).catch((error: unknown) => {
      throw isUserError(error) ? new UserError(error.code, `${name}: ${error.message}`) : error;
    });
  }
  return (id: string) =>
    ranges.get(id)!.map((range) => deserialize(readBytes(file, range)) as Voice);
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
      return void report.problems.push({ voice: "", file: "", message: error.message });
    }
  }

  return withScratch(async (folder) => {
    const voicesOf = await spool(benchmark, voices, folder, report);
    for (const [at, entry] of entries.entries()) {
      const { document } = loadDocument(entry, rulebook);
      const answered = voicesOf(entry.id);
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
