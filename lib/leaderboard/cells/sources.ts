import { type Answer, CELL_LAYOUT, type RulebookName } from "../../scoring";
import {
  documentFormat,
  predictionFormat,
  traceFormat,
  type StoredTrace,
} from "../../store/formats";
import { CHUNK_SIZE } from "../../store/packing";

interface PackedRun {
  prediction: Uint8Array[] | undefined;
  trace: Uint8Array[];
}

/** What one document's cells are laid out from, as it is stored. */
export interface CellSources {
  name: string;
  rulebook: RulebookName;
  content: Uint8Array[];
  runs: PackedRun[];
}

export interface StoredRun {
  answer: Answer | undefined;
  trace: StoredTrace;
}

export const NO_ANSWER: StoredRun = {
  answer: undefined,
  trace: { partners: [], correct: [], judged: [], layout: CELL_LAYOUT },
};

export const unpackDocument = ({ content }: CellSources) => documentFormat.unpack(content);

export const unpackRun = ({ prediction, trace }: PackedRun): StoredRun => ({
  answer: prediction && predictionFormat.unpack(prediction).answer,
  trace: traceFormat.unpack(trace),
});

const USUAL_COMPRESSION = 5;

// Every chunk but the last is full.
const bytesOf = (chunks: Uint8Array[]) =>
  (chunks.length - 1) * CHUNK_SIZE +
  Math.min(CHUNK_SIZE, USUAL_COMPRESSION * chunks.at(-1)!.length);

/** About how many bytes of JSON the sources unpack to. */
export const sizeOf = ({ content, runs }: CellSources) =>
  runs.reduce(
    (size, { prediction }) => size + (prediction ? bytesOf(prediction) : 0),
    bytesOf(content),
  );
