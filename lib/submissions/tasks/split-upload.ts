import { digestOf } from "../../digest";
import { withUnpackedAnswers } from "../../formats/disk/archives";
import { byId } from "../../formats/benchmark/read";
import type { Picks } from "../../formats/entries/types";
import type { SourceFile } from "../../formats/disk/files";
import { runsCombinedIn } from "../../formats/predictions/combined";
import { PredictionReader } from "../../formats/predictions/read";
import type { Json } from "../../json/value";
import { addHash, emptyHash, hashValue, saltOf, type Hash, type RulebookName } from "../../scoring";
import { predictionFormat } from "../../store/formats";
import { fileName, predictionName } from "../../store/keys";
import { unpackJson } from "../../store/packing";
import { Spool } from "../../store/spool";

export interface SplitInput {
  files: SourceFile[];
  /** The key of each document's schema, and the schemas by key. */
  documents: Map<string, string>;
  schemas: Map<string, Uint8Array[]>;
  rulebook: RulebookName;
  picks: Picks;
  /** Whether to hand the files themselves over too. */
  keepsFiles: boolean;
  spoolPath: string;
}

/** The same whatever the order of rows and keys. */
function addValues(value: Json, salt: number, sum: Hash, scratch: Hash): void {
  if (Array.isArray(value)) for (const item of value) addValues(item, salt, sum, scratch);
  else if (value && typeof value === "object")
    for (const key in value) addValues(value[key]!, saltOf(key), sum, scratch);
  else if (value !== null) addHash(sum, hashValue(value, 0, scratch), salt);
}

/** Reads an upload into one stored prediction a document, or refuses it. It sees no gold. */
export function splitUpload({
  files,
  documents,
  schemas,
  rulebook,
  picks,
  keepsFiles,
  spoolPath,
}: SplitInput) {
  return withUnpackedAnswers(files, async (unpacked) => {
    const reader = new PredictionReader(
      unpacked,
      {
        ids: [...documents.keys()],
        rulebook,
        schemaOf: (id) => unpackJson<Json>(schemas.get(documents.get(id)!)!),
      },
      picks,
    );
    const spool = new Spool(spoolPath);
    const predictions: { id: string; digest: string; key: string }[] = [];
    const fingerprints: number[] = [];
    const statedPages = new Map<string, number | null>();
    for (const prediction of reader) {
      const bytes = predictionFormat.bytes(prediction);
      const digest = digestOf([bytes]);
      predictions.push({
        id: prediction.id,
        digest,
        key: spool.add(predictionName(digest), bytes),
      });
      statedPages.set(prediction.id, prediction.pages);
      if (!prediction.answer) continue;
      const sum = emptyHash();
      addValues(prediction.answer.output, 0, sum, emptyHash());
      if (sum.low) fingerprints.push(sum.low ^ saltOf(prediction.id));
    }
    if (keepsFiles) files.forEach((file, index) => spool.addFile(fileName(index), file));
    const digest = digestOf(predictions.sort(byId).map((each) => each.digest));
    return {
      values: spool.list(),
      predictions,
      problems: reader.problems,
      check: reader.check,
      digest,
      fingerprints,
      combines: runsCombinedIn(unpacked),
      statedPages,
    };
  });
}
