import { writeSidecar } from "../../formats/benchmark/sidecars";
import { writeRecord } from "../../formats/predictions/write-record";
import type { Json } from "../../json/value";
import type { DocumentResult } from "../../scoring";
import { documentFormat, predictionFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";

/** The archive has no PDFs to count, so each sidecar states the pages that the site counted. */
export function exportCitedGold(items: { content: Uint8Array[]; pages: number | null }[]) {
  return items.map(({ content, pages }): Uint8Array => {
    const document = documentFormat.unpack(content);
    return Buffer.from(writeSidecar({ ...document, pages: pages ?? undefined }));
  });
}

interface Item {
  id: string;
  schema: Uint8Array[];
  prediction: Uint8Array[];
  result: DocumentResult;
}

/** JSON Lines of the answers as they were scored, at the costs that the ranking gave them. */
export function exportCitedAnswers(items: Item[]): Uint8Array {
  const lines = items.map(({ id, schema, prediction, result }) => {
    const { answer } = predictionFormat.unpack(prediction);
    const wasScored = answer && ["scored", "late"].includes(result.status);
    // A failure's own message is a provider's, and may tell of its owner's account.
    const outcome = wasScored ? answer : { error: result.status };
    return writeRecord({ id, schema: unpackJson<Json>(schema) }, outcome, result);
  });
  return Buffer.from(lines.join(""));
}
