// Gathers what a task needs in order to compare the systems on a document.
import pMap from "p-map";
import { policyOf } from "../accounts/policy";
import type { DocumentInfo } from "../benchmarks/versions";
import { seededRandom } from "../random";
import { readChunks, readValue, writeChunks } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { textKey } from "../store/keys";
import { predictionKeysOf } from "../store/readings";
import { readingFor, type Contents } from "../submissions/read-upload";
import { isExhausted } from "../workers/pool";
import { runTask } from "./run-task";
import type { Comparing } from "./tasks/compare";
import type { Voice } from "./voices";

/** It takes outputs of this many systems for a document to draft ground truth that is scored at once. */
export const MIN_SYSTEMS = 2;

const SAMPLE_SIZE = 30;

type Subject = Pick<Benchmark, "id" | "ownerId" | "hidden" | "drafts">;

/** Documents are drawn first, since each weighs the same in a score however many values it has. */
function sampleSizes(benchmarkId: string, documents: DocumentInfo[]): Map<string, number> {
  const random = seededRandom(benchmarkId);
  const sizes = new Map<string, number>();
  for (let drawn = 0; drawn < SAMPLE_SIZE; drawn++) {
    const { name } = documents[Math.floor(random() * documents.length)]!;
    sizes.set(name, (sizes.get(name) ?? 0) + 1);
  }
  return sizes;
}

/** It is read from the file once, and then kept beside it. */
async function textOf(benchmarkId: string, { fileKey, extension }: DocumentInfo) {
  if (!fileKey) return undefined;
  const key = textKey(fileKey);
  const kept = (await readChunks([key])).get(key);
  if (kept) return kept;

  const file = await readValue(fileKey);
  const chunks = await runTask("readText", { file, extension }).catch((error: unknown) => {
    if (!isExhausted(error)) throw error;
    return runTask("readText", { file: [], extension: "" });
  });
  await writeChunks([{ key, chunks }], { benchmarkId });
  return chunks;
}

/** `contents` are the documents that the runs' files are read for. */
export async function prepareComparing(benchmark: Subject, voices: Voice[], contents: Contents) {
  const policy = policyOf(benchmark);
  const keysOf = async ({ upload }: Voice) => predictionKeysOf(await readingFor(upload, contents));
  const keys = await pMap(voices, keysOf, { concurrency: 1 });
  const sizes = sampleSizes(benchmark.id, contents.documents);
  const needsText = policy.scoresDrafts && benchmark.drafts;

  return async function comparingOf(document: DocumentInfo): Promise<Comparing> {
    const wanted = keys.map((each) => each.get(document.name) ?? "");
    const stored = await readChunks(wanted);
    const speaking = wanted.filter(Boolean).length;
    return {
      policy,
      rulebook: contents.rulebook,
      drafts: !policy.scoresDrafts || (benchmark.drafts && speaking >= MIN_SYSTEMS),
      runs: voices.map(({ id, name, weight }, at) => ({
        id,
        name,
        weight,
        prediction: stored.get(wanted[at]!),
      })),
      text: needsText ? await textOf(benchmark.id, document) : undefined,
      sampled: sizes.get(document.name) ?? 0,
    };
  };
}
