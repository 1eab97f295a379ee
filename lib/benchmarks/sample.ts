import { Readable } from "node:stream";
import type { Prediction } from "../formats/predictions/types";
import { stringifyJson } from "../json/value";
import { streamChunks } from "../store/chunks";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { predictionKey } from "../store/keys";
import { unpackJson } from "../store/packing";
import { type DocumentInfo } from "./versions";

/** The site's first published baseline, whose predictions serve as a sample. */
export function findSample({ id, hidden }: Benchmark) {
  return hidden
    ? null
    : db().submission.findFirst({
        where: {
          benchmarkId: id,
          ownerId: null,
          OR: [{ visibility: "public" }, { publishOnceDone: true }],
        },
        orderBy: { createdAt: "asc" },
      });
}

export async function* sampleLines(
  uploadId: string,
  documents: DocumentInfo[],
): AsyncIterable<string> {
  for (const { name } of documents) {
    const chunks = await Readable.from(streamChunks(predictionKey(uploadId, name))).toArray();
    if (!chunks.length) continue;
    const { id, answer, failure, costUsd, latencyMs } = unpackJson<Prediction>(chunks);
    yield `${stringifyJson({ id, ...answer, error: failure?.message, cost_usd: costUsd, latency_ms: latencyMs })}\n`;
  }
}
