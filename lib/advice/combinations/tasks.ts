import { scorePrediction } from "../../evaluate/score-prediction";
import { writeCombined } from "../../formats/predictions/combined";
import { combinePredictions } from "../../gold/combine";
import type { Json } from "../../json/value";
import { withinTimeLimit, type RulebookName } from "../../scoring";
import { documentFormat, predictionFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";
import { outcomeOf } from "../ladder";
import { thresholdsFor, type Tried } from "./tried";

type Stored = Uint8Array[];

const unpackAll = (predictions: (Stored | undefined)[]) =>
  predictions.map((each) => each && predictionFormat.unpack(each));

/** A cost that the site knows of a run's document, in place of any that its files state. */
export type StatedCost = { costUsd: number | null; costEstimated?: true } | undefined;

/** The lines of a predictions file. It is given no ground truth. */
export function combineDocuments(input: {
  rulebook: RulebookName;
  documents: { schema: Stored; predictions: (Stored | undefined)[]; costs: StatedCost[] }[];
}): string[] {
  return input.documents.flatMap(({ costs, ...stored }) => {
    const schema = unpackJson<Json>(stored.schema);
    const predictions = unpackAll(stored.predictions).map(
      (each, at) => each && { ...each, ...costs[at] },
    );
    const combined = combinePredictions(schema, predictions, input.rulebook);
    return combined ? writeCombined(combined, schema, predictions.length) : [];
  });
}

/** How each combination does on a document. Its members are places among the predictions. */
export function tryCombinations(input: {
  rulebook: RulebookName;
  timeLimitSeconds: number | null;
  combinations: number[][];
  content: Stored;
  predictions: (Stored | undefined)[];
}): Tried[] {
  const { rulebook, timeLimitSeconds, combinations } = input;
  const document = documentFormat.unpack(input.content);
  const predictions = unpackAll(input.predictions);
  return combinations.map((members) => {
    const own = members.map((at) => predictions[at]);
    const combined = combinePredictions(document.schema, own, rulebook);
    const scored = scorePrediction(document, combined, rulebook, null);
    // They come in the order of the cells, and a threshold is looked up among rising ones.
    scored.scores?.correct.sort();
    scored.scores?.faulty.sort();
    const result = withinTimeLimit(scored, timeLimitSeconds);
    const thresholds = thresholdsFor(members.length);
    return {
      valueF1: result.valueF1,
      value: thresholds.map((threshold) => outcomeOf(result, threshold, "value")),
      document: thresholds.map((threshold) => outcomeOf(result, threshold, "document")),
    };
  });
}
