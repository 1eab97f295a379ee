import type { Json } from "../json/value";
import type { Matcher, Side } from "./column";
import type { Tree } from "./tree";

/**
 * A rulebook bound to one document's schema. It says only what a cell is and when two values match.
 */
export interface Rulebook {
  /** The gold must be read first: it picks the branches in which the prediction is read. */
  read(value: Json, side: Side): Tree | undefined;
  /** Keys met in the prediction that the schema does not declare. */
  readonly inventedKeys: number;
  /** The fields met so far that the schema marks `x-critical`. */
  readonly critical?: ReadonlySet<string>;
  /** The matcher that a cell's rule names, where the rulebook has normalizers. */
  normalizer?(name: string): Matcher | undefined;
  /** The key paths of the fields that pass or fail, where the rulebook has a pass rate. */
  fields?(gold: Json, predicted: Json | undefined): string[][];
}
