import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { crc32, createGunzip } from "node:zlib";
import yauzl from "yauzl";
import { isUserError, messageOf, UserError } from "../../errors";
import { archivesAmong, withoutHarnessCopy } from "../benchmark/choose-files";
import { isLitter, packingOf, type SourceFile } from "./files";
import { checkLimit } from "./limits";
import { isUnreadName } from "./zip-names";

const DEEPEST_PACKING = 3;

/** Letters of another alphabet come out of code page 437 as lines, symbols and heaps of accents. */
const NOT_WESTERN = /[^\p{ASCII}\p{Script=Latin}°]|ƒ|[^\p{ASCII}]{3}/u;

/**
 * macOS writes names in UTF-8 without saying so. Windows writes them in its own code page, which the
 * format takes to be 437. A name that is neither keeps a mark for each byte that was not read.
 */
function nameOf({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: yauzl.Entry): string {
  const asUtf8 = yauzl.getFileNameLowLevel(flags | 0x800, fileNameRaw, extraFields, false);
  if (!isUnreadName(asUtf8)) return asUtf8;
  const stated = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  const steps = stated.split("/");
  return steps
    .map((step) => (NOT_WESTERN.test(step) ? step.replace(/[^\p{ASCII}]/gu, "\uFFFD") : step))
    .join("/");
}

/**
 * Writes under names of its own, so no name in an archive reaches the disk. Limits hold as the
 * bytes come out.
 */
class Unpacker {
  private written = 0;
  private bytes = 0;

  constructor(private readonly folder: string) {}

  async unpackAll(files: SourceFile[], depth: number): Promise<SourceFile[]> {
    const archives = archivesAmong(files);
    const unpacked: SourceFile[] = [];
    for (const file of files)
      unpacked.push(...(archives.has(file) ? await this.unpack(file, depth) : [file]));
    return unpacked;
  }

  private async unpack(file: SourceFile, depth: number): Promise<SourceFile[]> {
    const packing = packingOf(file);
    if (packing === "tar")
      throw new UserError(
        "bad_input",
        `${file.name} is a tar archive, which is not read. Unpack it, or use a zip.`,
      );
    if (depth === DEEPEST_PACKING)
      throw new UserError(
        "bad_input",
        `${file.name} is an archive inside too many others. Upload the files in one zip.`,
      );
    try {
      const inner = packing === "zip" ? await this.unzip(file) : [await this.gunzip(file)];
      return await this.unpackAll(inner, depth + 1);
    } catch (error) {
      if (isUserError(error) || (error as NodeJS.ErrnoException).syscall) throw error;
      throw new UserError(
        "bad_input",
        `${file.name} cannot be unpacked as a ${packing} file: ${messageOf(error)}.`,
      );
    }
  }

  private gunzip(file: SourceFile): Promise<SourceFile> {
    const gunzip = createGunzip({ chunkSize: 1 << 20 });
    // A fault on either side also ends the reading of `gunzip`, and is reported from there.
    pipeline(createReadStream(file.path), gunzip).catch(() => {});
    return this.write(file.name.replace(/\.gz(ip)?$/i, ""), gunzip);
  }

  private async unzip(file: SourceFile): Promise<SourceFile[]> {
    const zip = await yauzl.openPromise(file.path, { autoClose: false, decodeStrings: false });
    try {
      // Folders and the twins that macOS adds are entries too, so this first check is a loose one.
      checkLimit("files", this.written + zip.entryCount / 3, file.name);
      const listed: { name: string; entry: yauzl.Entry }[] = [];
      for await (const entry of zip.eachEntry()) {
        const name = nameOf(entry);
        if (yauzl.validateFileName(name))
          throw new UserError(
            "bad_input",
            `${file.name} holds a path that climbs out of its folder: ${name}`,
          );
        if (entry.isEncrypted())
          throw new UserError(
            "bad_input",
            `${file.name} is protected by a password. Zip it again without one.`,
          );
        if (!name.endsWith("/") && !isLitter(name))
          listed.push({ name: name.replace(/^\.\//, ""), entry });
      }
      const entries = withoutHarnessCopy(listed);
      checkLimit("files", this.written + entries.length, file.name);
      checkLimit(
        "unpacked",
        entries.reduce((sum, { entry }) => sum + entry.uncompressedSize, this.bytes),
        file.name,
      );
      const files: SourceFile[] = [];
      for (const { name, entry } of entries)
        files.push(await this.write(name, await zip.openReadStreamPromise(entry), entry.crc32));
      return files.sort((a, b) => (a.name < b.name ? -1 : 1));
    } finally {
      zip.close();
    }
  }

  private async write(name: string, source: Readable, checksum?: number): Promise<SourceFile> {
    const file = { name, path: join(this.folder, String(++this.written)), size: 0 };
    let lineLength = 0;
    let crc = 0;
    const count = (chunk: Buffer) => {
      file.size += chunk.length;
      const newline = chunk.lastIndexOf(10);
      lineLength = newline < 0 ? lineLength + chunk.length : chunk.length - newline;
      crc = crc32(chunk, crc);
      this.bytes += chunk.length;
      checkLimit("unpacked", this.bytes, name);
      checkLimit("document", lineLength, name);
      return chunk;
    };
    await pipeline(source.map(count), createWriteStream(file.path));
    if (checksum !== undefined && crc !== checksum) throw new Error(`${name} is damaged`);
    return file;
  }
}

export async function unpack(files: SourceFile[], folder: string): Promise<SourceFile[]> {
  const unpacked = await new Unpacker(folder).unpackAll(files, 0);
  checkLimit("files", unpacked.length, "The upload");
  return unpacked;
}
