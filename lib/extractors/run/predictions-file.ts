import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { tryLock } from "fs-native-extensions";
import { UserError } from "../../errors";
import { withoutExtension } from "../../formats/disk/file-kinds";
import { linesOf, readBytes, type ByteRange, type SourceFile } from "../../formats/disk/files";
import { parseJsonBytes, requireJson } from "../../formats/parsing/json-text";
import { isRecord } from "../../formats/entries/records";
import type { Tokens } from "../../formats/prices/tokens";
import { indentedJson } from "../../json/indent";
import { stringifyJson, type Json } from "../../json/value";
import type { Extraction } from "../extractor";
import type { Receipt } from "./receipt";
import { recordedOf, type Pending, type Recorded, type RunStore } from "./store";

const LINE_START = '{"id":';
/** Follows the extractor's name on a line that would otherwise claim to be structured. */
const UNENFORCED = " [schema not enforced]";

export type Line = Extraction & { id: string; extractor: string };

interface PendingFile {
  extractor: string;
  documents: [string, Pending][];
}

const bytesOf = (line: Line) => Buffer.from(`${stringifyJson(line)}\n`);

/** Replaces a file in one step, so that a kill leaves either the old or the new. */
function replaceFile(path: string, text: string): void {
  writeFileSync(`${path}.tmp`, text, { flush: true });
  renameSync(`${path}.tmp`, path);
}

const jsonAt = (path: string) =>
  existsSync(path) ? requireJson(readFileSync(path), path) : undefined;

export const receiptPath = (out: string) => `${withoutExtension(out)}.receipt.json`;

/**
 * A run's output, which is also its journal. At any instant the file is whole lines, one a
 * document, and perhaps the start of another: lines are appended and flushed, and a line is
 * replaced by renaming a new file over the old. What is under way, and the receipt, lie beside it.
 */
export class PredictionsFile implements RunStore {
  readonly recorded = new Map<string, Recorded>();
  readonly pending = new Map<string, Pending>();
  receipt?: Receipt;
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
      file.loadBeside();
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

  private get pendingPath(): string {
    return `${this.path}.pending`;
  }

  private loadBeside(): void {
    const saved = jsonAt(this.pendingPath) as unknown as PendingFile | undefined;
    if (saved && saved.extractor !== this.extractor)
      throw this.refusal(`has requests of ${saved.extractor} under way (${this.pendingPath})`);
    for (const [id, pending] of saved?.documents ?? []) this.pending.set(id, pending);
    // A receipt whose answers have been deleted belongs to no run.
    if (this.recorded.size || this.pending.size)
      this.receipt = jsonAt(receiptPath(this.path)) as unknown as Receipt | undefined;
  }

  async setPending(id: string, pending: Pending | undefined): Promise<void> {
    if (pending) this.pending.set(id, pending);
    else if (!this.pending.delete(id)) return;
    if (!this.pending.size) return rmSync(this.pendingPath, { force: true });
    const saved: PendingFile = { extractor: this.extractor, documents: [...this.pending] };
    replaceFile(this.pendingPath, JSON.stringify(saved));
  }

  async setReceipt(receipt: Receipt): Promise<void> {
    this.receipt = receipt;
    replaceFile(receiptPath(this.path), `${indentedJson(receipt as unknown as Json)}\n`);
  }

  /** It never waits, so lines cannot interleave. */
  async write(id: string, extraction: Extraction): Promise<void> {
    const line: Line = { id, extractor: this.nameFor(extraction), ...extraction };
    const bytes = bytesOf(line);
    if (this.ranges.has(id)) {
      this.rewrite((each, old) => (each === id ? bytes : old));
    } else {
      const { size } = this.source;
      appendFileSync(this.path, bytes, { flush: true });
      this.ranges.set(id, { start: size, end: size + bytes.length });
    }
    this.recorded.set(id, recordedOf(line));
  }

  /** Gives a cost to the lines that were written before prices were given. */
  addCosts(price: (tokens: Tokens) => number | undefined): void {
    const priced = new Set<string>();
    for (const [id, line] of this.recorded) {
      if (line.costUsd !== undefined || !line.tokens) continue;
      line.costUsd = price(line.tokens);
      if (line.costUsd !== undefined) priced.add(id);
    }
    if (!priced.size) return;
    this.rewrite((id, old) =>
      priced.has(id)
        ? bytesOf({
            ...(requireJson(old, this.path) as unknown as Line),
            cost_usd: this.recorded.get(id)!.costUsd,
            cost_from: "tokens",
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
      ranges.set(id, { start: end, end: end + bytes.length });
      end += bytes.length;
    }
    renameSync(draft, this.path);
    this.ranges = ranges;
  }
}
