// One document's confidence scores: a line of JSON that names the version and holds the surest
// mistakes, and then the scores of its correct cells and of its faulty ones, as rising floats.
import type { CellScores } from "../scoring";
import { floatBytes, fromChunks, readFloats, toChunks } from "./packing";

const VERSION = 1;

interface Header {
  version: number;
  correct: number;
  surest: CellScores["surest"];
}

export function packScores({ correct, faulty, surest }: CellScores): Uint8Array[] {
  const header: Header = { version: VERSION, correct: correct.length, surest };
  // In order, equal scores take next to no room, and a threshold is found by halving.
  return toChunks(floatBytes(header, [correct.toSorted(), faulty.toSorted()]));
}

export function unpackScores(chunks: Uint8Array[]): CellScores {
  const { header, floats } = readFloats<Header>(fromChunks(chunks));
  const { version, correct, surest } = header;
  if (version > VERSION) throw new Error("Stored confidence scores are from a newer release.");
  return { correct: floats.subarray(0, correct), faulty: floats.subarray(correct), surest };
}
