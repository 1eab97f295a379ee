import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { tryLock } from "fs-native-extensions";
import { UserError } from "../../errors";
import { linesOf, readBytes, type ByteRange, type SourceFile } from "../../formats/files";
import { parseJsonBytes, requireJson } from "../../formats/json-text";
import { isRecord } from "../../formats/entries/records";
import { stringifyJson } from "../../json/value";
import type { Extraction, Tokens } from "../extractor";

const LINE_START = '{"id":';
/** Follows the extractor's name on a line that would otherwise claim to be structured. */
const UNENFORCED = " [schema not enforced]";

export type Line = Extraction & { id: string; extractor: string };

const bytesOf = (line: Line) => Buffer.from(`${stringifyJson(line)}\n`);

/** What is remembered of a line. Outputs can be large, so they stay on disk. */
export interface Recorded {
  failed: boolean;
  retryable: boolean;
  unenforced: boolean;
  costUsd?: number;
  unmeteredUsd?: number;
  pages?: number;
  tokens?: Tokens;
  input?: string;
}

function recordedOf({
  error,
  output,
  retryable,
  unenforced,
  cost_usd,
  unmetered_usd,
  pages,
  tokens,
  input,
}: Extraction): Recorded {
  return {
    failed:
      Boolean(error) ||
      (typeof output === "string" && !!parseJsonBytes(Buffer.from(output), "output").broken),
    retryable: retryable === true,
    costUsd: typeof cost_usd === "number" ? cost_usd : undefined,
    unmeteredUsd: typeof unmetered_usd === "number" ? unmetered_usd : undefined,
    unenforced: Boolean(unenforced),
    pages: typeof pages === "number" ? pages : undefined,
    tokens,
    input,
  };
}

/**
 * A run's output, which is also its journal. At any instant the file is whole lines, one a
 * document, and perhaps the start of another: lines are appended and flushed, and a line is
 * replaced by renaming a new file over the old.
 */
export class PredictionsFile {
  readonly recorded = new Map<string, Recorded>();
  private ranges = new Map<string, ByteRange>();

  private constructor(
    private readonly path: string,
    private readonly extractor: string,
  ) {}

  /**
   * Runs a job with the file locked against other runs, and mended if the last one died while
   * writing.
   */
  static async with<T>(
    path: string,
    extractor: string,
    use: (file: PredictionsFile) => Promise<T>,
  ): Promise<T> {
    mkdirSync(dirname(path), { recursive: true });
    const lockPath = `${path}.lock`;
    const lock = openSync(lockPath, "a+");
    if (!tryLock(lock)) {
      closeSync(lock);
      throw new UserError("conflict", `Another run is writing ${path}.`);
    }
    try {
      const file = new PredictionsFile(path, extractor);
      file.load();
      return await use(file);
    } finally {
      rmSync(lockPath, { force: true });
      closeSync(lock);
    }
  }

  private get source(): SourceFile {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw this.refusal("is not a file");
    return { name: this.path, path: this.path, size: stats?.size ?? 0 };
  }

  refusal(reason: string): UserError {
    return new UserError(
      "conflict",
      `${this.path} ${reason}, so this run cannot add to it. Choose another --out.`,
    );
  }

  private nameFor({ unenforced }: Extraction): string {
    return unenforced ? this.extractor + UNENFORCED : this.extractor;
  }

  private load(): void {
    const { source } = this;
    for (const range of linesOf(source)) {
      const bytes = readBytes(source, range);
      const parsed = parseJsonBytes(bytes, this.path);
      const unended = range.end === source.size;
      if (parsed.broken?.cause === "empty") continue;
      if (
        parsed.broken &&
        unended &&
        LINE_START.startsWith(bytes.toString("latin1", 0, LINE_START.length))
      )
        return truncateSync(this.path, range.start);
      if (parsed.broken || !isRecord(parsed.value))
        throw this.refusal(`has no prediction on line ${range.line}`);
      const line = parsed.value as unknown as Line;
      const id = String(line.id);
      if ((line.extractor ?? this.nameFor(line)) !== this.nameFor(line))
        throw this.refusal(`was written by ${line.extractor}`);
      if (this.recorded.has(id)) throw this.refusal(`has two lines for ${id}`);
      this.recorded.set(id, recordedOf(line));
      this.ranges.set(id, { start: range.start, end: range.end + 1 });
      if (unended) appendFileSync(this.path, "\n");
    }
  }

  /**
   * Synchronous, so that lines never interleave. A second try replaces the first, and carries its
   * cost.
   */
  write(id: string, extraction: Extraction): Recorded {
    const line: Line = { id, extractor: this.nameFor(extraction), ...extraction };
    const unmetered = this.recorded.get(id)?.unmeteredUsd;
    if (unmetered) line.unmetered_usd = unmetered + (line.unmetered_usd ?? 0);
    const paid = this.recorded.get(id)?.costUsd;
    if (paid !== undefined && (line.cost_usd !== undefined || line.error))
      line.cost_usd = paid + (line.cost_usd ?? 0);
    const bytes = bytesOf(line);
    if (this.ranges.has(id)) {
      this.rewrite((each, old) => (each === id ? bytes : old));
    } else {
      const { size } = this.source;
      appendFileSync(this.path, bytes, { flush: true });
      this.ranges.set(id, { start: size, end: size + bytes.length });
    }
    return this.recorded.set(id, recordedOf(line)).get(id)!;
  }

  /** Gives a cost to the lines that were written before prices were given. */
  addCosts(price: (tokens: Tokens) => number | undefined): void {
    const priced = new Set<string>();
    for (const [id, line] of this.recorded)
      if (
        line.costUsd === undefined &&
        line.tokens &&
        (line.costUsd = price(line.tokens)) !== undefined
      )
        priced.add(id);
    if (!priced.size) return;
    this.rewrite((id, old) =>
      priced.has(id)
        ? bytesOf({
            ...(requireJson(old, this.path) as unknown as Line),
            cost_usd: this.recorded.get(id)!.costUsd,
          })
        : old,
    );
  }

  private rewrite(lineOf: (id: string, old: Buffer) => Buffer): void {
    const { source } = this;
    const draft = `${this.path}.tmp`;
    writeFileSync(draft, "");
    const ranges = new Map<string, ByteRange>();
    let end = 0;
    for (const [id, range] of this.ranges) {
      const bytes = lineOf(id, readBytes(source, range));
      appendFileSync(draft, bytes, { flush: ranges.size === this.ranges.size - 1 });
      ranges.set(id, { start: end, end: (end += bytes.length) });
    }
    renameSync(draft, this.path);
    this.ranges = ranges;
  }
}
