// One document's confidence scores: a line of JSON that names the version and holds the surest
// mistakes, and then the scores of its correct cells and of its faulty ones, as rising floats.
import type { CellScores } from "../scoring";
import { fromChunks, toChunks } from "./packing";

const VERSION = 1;

interface Header {
  version: number;
  correct: number;
  surest: CellScores["surest"];
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array) =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function packScores({ correct, faulty, surest }: CellScores): Uint8Array[] {
  const header: Header = { version: VERSION, correct: correct.length, surest };
  const line = Buffer.from(`${JSON.stringify(header)}\n`);
  // In order, equal scores take next to no room, and a threshold is found by halving.
  return toChunks(Buffer.concat([line, bytesOf(correct.toSorted()), bytesOf(faulty.toSorted())]));
}

export function unpackScores(chunks: Uint8Array[]): CellScores {
  const bytes = fromChunks(chunks);
  const start = bytes.indexOf("\n") + 1;
  const { version, correct, surest } = JSON.parse(bytes.toString("utf8", 0, start)) as Header;
  if (version > VERSION) throw new Error("Stored confidence scores are from a newer release.");
  const floats = new Float64Array(new Uint8Array(bytes.subarray(start)).buffer);
  return { correct: floats.subarray(0, correct), faulty: floats.subarray(correct), surest };
}
