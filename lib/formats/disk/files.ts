import { closeSync, openSync, readSync } from "node:fs";
import { mkdtemp, readdir, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { UserError, type ErrorCode } from "../../errors";
import { checkLimit } from "./limits";

export interface SourceFile {
  /** As the user knows it, with forward slashes. Never used to reach the disk. */
  name: string;
  path: string;
  size: number;
  /** For a workbook that has been opened, the file that holds its cells as JSON, or its fault. */
  workbook?: { path: string } | { code: ErrorCode; fault: string };
}

export interface ByteRange {
  start: number;
  end: number;
}

export type LineRange = ByteRange & { line: number };

function readInto(bytes: Buffer, file: SourceFile, start: number): Buffer {
  const descriptor = openSync(file.path, "r");
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(
  file: SourceFile,
  { start, end }: ByteRange = { start: 0, end: file.size },
): Buffer {
  checkLimit("document", end - start, file.name);
  return readInto(Buffer.allocUnsafe(Math.min(end, file.size) - start), file, start);
}

export const headOf = (file: SourceFile) => readBytes(file, { start: 0, end: 512 });

export const BLOCK = 1 << 20;

/** A range's bytes, a block at a time. Each block overwrites the one before. */
export function* blocksOf(
  file: SourceFile,
  { start, end }: ByteRange = { start: 0, end: file.size },
): Iterable<{ block: Buffer; offset: number }> {
  const bytes = Buffer.allocUnsafe(Math.min(BLOCK, end - start));
  for (let offset = start; offset < end; offset += BLOCK)
    yield { block: readInto(bytes.subarray(0, end - offset), file, offset), offset };
}

/** The spaces beyond ASCII that `trim` removes, each as its bytes in UTF-8 read as one number. */
const WIDE_SPACES = new Set(
  [
    ..."\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff",
  ]
    .map((space) => Buffer.from(space))
    .map((bytes) => bytes.readUIntBE(0, bytes.length)),
);

/** How many bytes the space at a place takes, or 0 if there is none. */
function spaceAt(block: Buffer, at: number): number {
  const byte = block[at]!;
  if (byte < 0x80) return byte === 32 || (byte >= 9 && byte <= 13) ? 1 : 0;
  const length = byte < 0xe0 ? 2 : 3;
  return at + length <= block.length && WIDE_SPACES.has(block.readUIntBE(at, length)) ? length : 0;
}

/**
 * Where each line that is not blank lies. A line past the document limit is refused without being
 * held in memory.
 */
export function* linesOf(file: SourceFile): Iterable<LineRange> {
  let start = 0;
  let line = 1;
  let isBlank = true;
  for (const { block, offset } of blocksOf(file)) {
    for (let at = 0; at >= 0 && at < block.length;) {
      if (block[at] === 10) {
        if (!isBlank) yield { start, end: offset + at, line };
        at++;
        line++;
        start = offset + at;
        isBlank = true;
        continue;
      }
      const space = spaceAt(block, at);
      if (!space) isBlank = false;
      at = isBlank ? at + space : block.indexOf(10, at);
    }
    checkLimit("document", offset + block.length - start, `${file.name}, line ${line},`);
  }
  if (!isBlank) yield { start, end: file.size, line };
}

/** What operating systems and tools leave in folders. */
export function isLitter(name: string): boolean {
  return name
    .split("/")
    .some((part) => /^(\.(?!\.?$)|__MACOSX$|Thumbs\.db$|desktop\.ini$)/i.test(part));
}

/** Lies beside a `tasks/` folder that repeats a benchmark for another harness. */
export const HARNESS_MANIFEST = "harbor-manifest.json";

async function listFolder(
  folder: string,
  prefix: string,
  into: SourceFile[],
  above: string[],
): Promise<void> {
  const real = await realpath(folder);
  if (above.includes(real)) return;
  const all = await readdir(folder);
  const isCopy = (name: string) => name === "tasks" && all.includes(HARNESS_MANIFEST);
  const names = all.filter((name) => !isLitter(name) && !isCopy(name)).sort();
  // Links are followed: a Hugging Face cache is made of them.
  const stats = await Promise.all(names.map((name) => stat(join(folder, name))));
  for (const [at, name] of names.entries()) {
    const path = join(folder, name);
    if (stats[at]!.isDirectory()) {
      await listFolder(path, `${prefix}${name}/`, into, [...above, real]);
    } else {
      into.push({ name: prefix + name, path, size: stats[at]!.size });
      checkLimit("files", into.length, "The folder");
    }
  }
}

/** The files of a folder, named from inside it, or the one file at a path. */
export async function listPath(path: string): Promise<SourceFile[]> {
  const stats = await stat(path).catch(() => {
    throw new UserError("bad_input", `There is no file or folder at ${path}.`);
  });
  if (stats.isFile()) return [{ name: basename(path), path, size: stats.size }];
  if (!stats.isDirectory())
    throw new UserError("bad_input", `${path} is a pipe or a device. Save it to a file first.`);
  const files: SourceFile[] = [];
  await listFolder(path, "", files, []);
  return files;
}

/** Runs a job with an empty folder that is removed afterwards. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "extractbench-scratch-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Documents that are zip or gzip files inside, and files that need no look inside. */
const NEVER_PACKED =
  /\.(jsonl?|pdf|png|jpe?g|tiff?|(doc|dot|xls|xlt|ppt|pps|pot|vsd)[xmb]|o[dt][tspg]|epub|o?xps|ofd|hwpx|pages|numbers|key|kmz|svgz|asice)$/i;

export function packingOf(file: SourceFile): "zip" | "gzip" | "tar" | undefined {
  if (NEVER_PACKED.test(file.name)) return undefined;
  const head = headOf(file).toString("latin1");
  if (head.startsWith("\x1f\x8b")) return "gzip";
  if (head.startsWith("PK\x03\x04") || /\.zip$/i.test(file.name)) return "zip";
  return head.startsWith("ustar", 257) && head.includes("\0") ? "tar" : undefined;
}

/** Whether a file is the one that a user names, or lies in the folder, wherever that stands. */
export function isInside(name: string, picked: string): boolean {
  const steps = picked.replaceAll("\\", "/").replace(/^\.?\/+|\/+$/g, "");
  return `/${name}/`.normalize("NFC").includes(`/${steps}/`.normalize("NFC"));
}
