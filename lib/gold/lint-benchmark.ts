import { isUserError } from "../errors";
import { pagesOf } from "../formats/benchmark/document-files";
import { readBenchmark } from "../formats/benchmark/read";
import type { Benchmark, BenchmarkEntry, TruthPicks } from "../formats/benchmark/types";
import { extensionOf } from "../formats/disk/file-kinds";
import type { SourceFile } from "../formats/disk/files";
import { parseJsonBytes } from "../formats/parsing/json-text";
import { declaresMetrics, type RulebookName } from "../scoring";
import { lintDocument } from "./lint";
import { Findings, type Finding } from "./lint/findings";

interface Options {
  rulebook?: RulebookName;
  picks?: TruthPicks;
  onProgress?(done: number, total: number): void;
}

/**
 * Choosing the rulebook reads schemas, and one unreadable document among them must not hide the
 * others' faults.
 */
function readLeniently(files: SourceFile[], { rulebook, picks }: Options): Benchmark {
  try {
    return readBenchmark(files, rulebook, picks);
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
  const benchmark = readBenchmark(files, "unified", picks);
  const declares = (entry: BenchmarkEntry) => {
    try {
      return declaresMetrics(entry.read(entry.source()).schema);
    } catch (error) {
      if (isUserError(error)) return false;
      throw error;
    }
  };
  return benchmark.entries.some(declares) ? { ...benchmark, rulebook: "declared" } : benchmark;
}

/** Only the files show these, since parsing keeps a key's last value. */
function repeatedKeys(id: string, source: Buffer[]): Finding[] {
  const findings = new Findings(id);
  for (const bytes of source)
    parseJsonBytes(bytes, id, ({ key, line }) => {
      const message = `Line ${line} repeats the key ${JSON.stringify(key)}, and its last value counts.`;
      findings.add("repeated key", "", message, key);
    });
  return findings.list();
}

async function lintEntry(entry: BenchmarkEntry, rulebook: RulebookName): Promise<Finding[]> {
  try {
    const source = entry.source();
    const document = entry.read(source);
    const pages = await pagesOf(entry.file, document.pages);
    const extension = entry.file && extensionOf(entry.file.name);
    return [
      ...repeatedKeys(entry.id, source),
      ...lintDocument(document, { rulebook, extension, pages }),
    ];
  } catch (error) {
    if (!isUserError(error)) throw error;
    return [
      {
        document: entry.id,
        path: "",
        message: error.message,
        cause: "unreadable document",
        count: 1,
      },
    ];
  }
}

/** Lints the benchmark among unpacked files, holding one document in memory at a time. */
export async function lintBenchmark(
  files: SourceFile[],
  options: Options = {},
): Promise<{ documents: number; findings: Finding[] }> {
  const { entries, rulebook } = readLeniently(files, options);
  const findings: Finding[] = [];
  for (const [at, entry] of entries.entries()) {
    findings.push(...(await lintEntry(entry, rulebook)));
    options.onProgress?.(at + 1, entries.length);
  }
  return { documents: entries.length, findings };
}
