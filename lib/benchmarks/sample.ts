import { policyOf } from "../accounts/policy";
import { costKeys } from "../formats/predictions/write-record";
import { stringifyJson } from "../json/value";
import { db } from "../store/client";
import { predictionFormat } from "../store/formats";
import type { Benchmark } from "../store/generated/client";
import { readAhead } from "../store/read-ahead";
import { newestPredictionKeys } from "../store/readings";
import type { DocumentInfo } from "./versions";

/**
 * The site's first published baseline, whose predictions serve as a sample. Others' published
 * outputs are not ours to give out.
 */
export function findSample(benchmark: Benchmark) {
  if (!policyOf(benchmark).showsDetail) return null;
  return db().submission.findFirst({
    where: {
      benchmarkId: benchmark.id,
      ownerId: null,
      source: null,
      OR: [{ visibility: "public" }, { publishOnceDone: true }],
    },
    orderBy: { createdAt: "asc" },
  });
}

export async function* sampleLines(
  uploadId: string,
  documents: DocumentInfo[],
): AsyncIterable<string> {
  const keys = await newestPredictionKeys(uploadId);
  const answered = documents.flatMap(({ name }) => keys.get(name) ?? []);
  const storedAt = readAhead(answered, (batch) => batch);
  for (const at of answered.keys()) {
    const prediction = predictionFormat.unpack(await storedAt(at));
    const { id, answer, failure, latencyMs } = prediction;
    yield `${stringifyJson({ id, ...answer, error: failure?.message, ...costKeys(prediction), latency_ms: latencyMs })}\n`;
  }
}
