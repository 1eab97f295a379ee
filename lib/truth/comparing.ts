// Gathers what a task needs in order to compare the systems on a document.
import pMap from "p-map";
import { policyOf } from "../accounts/policy";
import { SAMPLE_SIZE } from "../benchmarks/open-questions";
import type { DocumentInfo } from "../benchmarks/versions";
import { seededRandom } from "../random";
import { sum } from "../stats/sample";
import { readChunks, readValue, storedSizes, writeChunks } from "../store/chunks";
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

type Subject = Pick<Benchmark, "id" | "ownerId" | "hidden" | "drafts">;

/**
 * Advice counts every value the same, so a document gets its part of the sample by the size of its
 * answers. The draws are evenly spaced, from a random start.
 */
async function sampleSizes(
  benchmarkId: string,
  documents: DocumentInfo[],
  keys: Map<string, string>[],
) {
  const answers = documents.flatMap(({ name }) =>
    keys.flatMap((ofRun) => (ofRun.has(name) ? { name, key: ofRun.get(name)! } : [])),
  );
  const bytes = await storedSizes(answers.map(({ key }) => key));
  const step = sum(answers.map(({ key }) => bytes.get(key) ?? 0)) / SAMPLE_SIZE;
  const sizes = new Map<string, number>();
  let ahead = seededRandom(benchmarkId)() * step;
  for (const { name, key } of answers) {
    ahead -= bytes.get(key) ?? 0;
    for (; ahead < 0; ahead += step) sizes.set(name, (sizes.get(name) ?? 0) + 1);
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
  const isDrafting = policy.scoresDrafts && benchmark.drafts;
  const sizes = await sampleSizes(benchmark.id, isDrafting ? contents.documents : [], keys);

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
      text: isDrafting ? await textOf(benchmark.id, document) : undefined,
      sampled: sizes.get(document.name) ?? 0,
    };
  };
}
