import { writeRecord } from "../../formats/predictions/write-record";
import type { Json } from "../../json/value";
import type { DocumentResult } from "../../scoring";
import { predictionFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";

interface Item {
  id: string;
  schema: Uint8Array[];
  prediction: Uint8Array[];
  /** Its status and its cost stand for the prediction's own. */
  result?: DocumentResult;
}

export function writeAnswers(items: Item[]): Uint8Array {
  const lines = items.map(({ id, schema, prediction, result }) => {
    const { answer, failure, ...usage } = predictionFormat.unpack(prediction);
    const status = result?.status ?? failure?.status ?? "scored";
    // A failure's own message is a provider's, and may tell of its owner's account.
    const outcome = answer && ["scored", "late"].includes(status) ? answer : { error: status };
    return writeRecord({ id, schema: unpackJson<Json>(schema) }, outcome, result ?? usage);
  });
  return Buffer.from(lines.join(""));
}
