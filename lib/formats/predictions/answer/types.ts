import type { Side } from "../../entries/key-names";
import type { Broken } from "../../parsing/json-text";
import type { SheetReading } from "../../sheets/types";
import type { Reading } from "../types";
import type { Shape } from "./shape";

/** A reading whose output is the answer itself, and how it was reached. */
export interface Found extends Reading {
  format?: string;
  /** Its path below a wrapper that no reader knows. */
  place?: string;
  /** The text that should hold it does not parse. */
  broken?: Broken;
  /** The places that have an equal claim. There is an output only if the top level is one. */
  tie?: string[];
  /** The places under keys that hold some answer, however much less full. */
  rivals?: string[];
  /** It is scored exactly as it was recorded. */
  isVerbatim?: boolean;
  isAtAnswerPath?: boolean;
  /** The answer path, if it leads nowhere. */
  missedPath?: string;
  repeatedKey?: string;
  sheet?: SheetReading;
  /** Why its rows cannot be read. */
  fault?: string;
}

export interface Search {
  shape: Shape;
  /** By default, a system's answer is looked for. */
  side?: Side;
  /** The file and line, for messages. */
  what: string;
  answerPath?: string;
}
