import { NotANumbers } from "../../formats/entries/not-a-number";
import { readPrediction } from "../../formats/predictions/read-prediction";
import type { Prediction } from "../../formats/predictions/types";
import type { Json } from "../../json/value";
import type { Answer } from "../../scoring";
import type { Extraction } from "../extractor";
import type { Translation } from "../schema/translate";

/** A service's response is read exactly as it would be if its user had saved and uploaded it. */
export function readResponse(value: Json, schema: Json): Prediction {
  const entry = { id: "", name: "", file: "The service's response", order: 0, value };
  const setting = { schema, notANumbers: new NotANumbers(), needsExample: false };
  return readPrediction(entry, setting).prediction;
}

/** The answer and its evidence, in the shape and under the names of the user's own schema. */
export function restoreAnswer(answer: Answer, translation: Translation): Extraction {
  const { output, pathOf } = translation.restore(answer.output);
  const citations = (answer.citations ?? []).flatMap((citation) => {
    const field_path = pathOf(citation.field_path);
    return field_path ? [{ ...citation, field_path }] : [];
  });
  const scores = Object.entries(answer.confidence ?? {}).flatMap(([path, score]) => {
    const own = pathOf(path);
    return own ? [[own, score] as const] : [];
  });
  return {
    output,
    citations: citations.length ? citations : undefined,
    confidence: scores.length ? Object.fromEntries(scores) : undefined,
  };
}
