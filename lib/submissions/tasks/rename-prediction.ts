import { digestOf } from "../../digest";
import { hasFormerNames } from "../../formats/fields/former-names";
import { renameAnswer } from "../../formats/fields/rename";
import { Shape } from "../../formats/predictions/answer/shape";
import type { Json } from "../../json/value";
import { predictionFormat } from "../../store/formats";
import { predictionName } from "../../store/keys";
import { toChunks, unpackJson } from "../../store/packing";

/** A stored prediction under its fields' present names. Nothing if none was ever renamed. */
export function renamePrediction(stored: { prediction: Uint8Array[]; schema: Uint8Array[] }) {
  const schema = unpackJson<Json>(stored.schema);
  const prediction = hasFormerNames(schema) && predictionFormat.unpack(stored.prediction);
  if (!prediction || !prediction.answer) return undefined;
  const answer = renameAnswer(prediction.answer, Shape.of(schema));
  const bytes = predictionFormat.bytes({ ...prediction, answer });
  return { name: predictionName(digestOf([bytes])), chunks: [...toChunks(bytes)] };
}
