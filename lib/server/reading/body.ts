import { promisify } from "node:util";
import { constants, crc32, deflateRaw } from "node:zlib";

const WINDOW_BYTES = 1 << 15;
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_BLOCK = Buffer.from([3, 0]);
/** No UTF-8 text holds this byte, so the compressor never refers back to a run of it. */
const BLANK = 0xff;

const deflate = promisify(deflateRaw);

/** A deflate block that holds its bytes as they are (RFC 1951, 3.2.4). */
function storedBlock(bytes: Buffer): Buffer {
  const header = Buffer.alloc(5);
  header.writeUInt16LE(bytes.length, 1);
  header.writeUInt16LE(bytes.length ^ 0xffff, 3);
  return Buffer.concat([header, bytes]);
}

const joined = (pieces: Buffer[], between: Buffer) =>
  pieces.flatMap((piece, at) => (at ? [between, piece] : [piece]));

/**
 * An answer's bytes with a gap wherever its nonce stood, so that each reader gets a nonce of their
 * own. The pieces between the gaps are compressed once.
 */
export class Body {
  readonly pieces: Buffer[] = [];
  private deflated?: Promise<Buffer[]>;

  /** It takes `bytes` over, and blanks the nonce in them. */
  constructor(
    private readonly bytes: Buffer,
    nonce: string,
  ) {
    let start = 0;
    for (let at = bytes.indexOf(nonce); at >= 0; at = bytes.indexOf(nonce, start)) {
      this.pieces.push(bytes.subarray(start, at));
      start = at + nonce.length;
      bytes.fill(BLANK, at, start);
    }
    this.pieces.push(bytes.subarray(start));
  }

  get size(): number {
    return this.bytes.length;
  }

  plain(nonce: string): Buffer {
    return Buffer.concat(joined(this.pieces, Buffer.from(nonce)));
  }

  /** The nonce must be as long as the first, since the pieces refer back across it. */
  async gzipped(nonce: string): Promise<Buffer> {
    const deflated = await (this.deflated ??= this.deflatePieces());
    const filling = Buffer.from(nonce);
    const checksum = joined(this.pieces, filling).reduce(
      (sum, piece) => (piece.length ? crc32(piece, sum) : sum),
      0,
    );
    const trailer = Buffer.alloc(8);
    trailer.writeUInt32LE(checksum, 0);
    trailer.writeUInt32LE(this.size, 4);
    const blocks = joined(deflated, storedBlock(filling));
    return Buffer.concat([GZIP_HEADER, ...blocks, LAST_BLOCK, trailer]);
  }

  private async deflatePieces(): Promise<Buffer[]> {
    const deflated: Buffer[] = [];
    for (const piece of this.pieces) {
      const start = piece.byteOffset - this.bytes.byteOffset;
      const dictionary = this.bytes.subarray(Math.max(0, start - WINDOW_BYTES), start);
      // This flush ends on a whole byte and leaves the stream open, so another block may follow.
      const blocks = await deflate(piece, { dictionary, finishFlush: constants.Z_SYNC_FLUSH });
      // A copy, or each would hold on to zlib's whole output buffer.
      deflated.push(Buffer.from(blocks));
    }
    return deflated;
  }
}

/** Puts one nonce in place of another in bytes that are still arriving. */
export async function* withNonce(chunks: AsyncIterable<Buffer>, from: string, to: string) {
  let held = "";
  for await (const chunk of chunks) {
    const text = held + chunk.toString("latin1");
    // Only what may be the start of a nonce waits for the next chunk.
    held = text.slice(1 - from.length);
    while (!from.startsWith(held)) held = held.slice(1);
    const ready = text.replaceAll(from, to).slice(0, text.length - held.length);
    yield Buffer.from(ready, "latin1");
  }
  yield Buffer.from(held, "latin1");
}
