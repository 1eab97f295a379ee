import { policyOf } from "../accounts/policy";
import { documentsOf } from "../benchmarks/versions";
import { cacheOf } from "../cache";
import { digestOf } from "../formats/benchmark/read";
import { readChunks } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { runTask } from "./run-task";
import type { Sources } from "./tasks/run-documents";

const cachedDigests = cacheOf<string[]>("digests of schemas", 30);

/** What a run on a version may send. */
export async function sourcesOf(benchmark: Benchmark, versionId: string): Promise<Sources> {
  const kept = (await documentsOf({ id: versionId })).filter(({ erased }) => !erased);
  const scored = kept.filter(({ hasGold }) => hasGold);
  // Colleagues draft ground truth from the answers. In a contest, such answers would be money lost.
  const wanted = policyOf(benchmark).isContest && scored.length ? scored : kept;

  const schemaKeys = [...new Set(wanted.map(({ schemaKey }) => schemaKey))];
  const instructionKeys = wanted.flatMap(({ instructionsKey }) => instructionsKey ?? []);
  const values = await readChunks([...schemaKeys, ...instructionKeys]);
  const schemas = schemaKeys.map((key) => values.get(key)!);
  const digests = await cachedDigests(schemaKeys, () =>
    runTask("digestSchemas", schemas, { lane: "large" }),
  );
  const digestByKey = new Map(schemaKeys.map((key, at) => [key, digests[at]!]));

  const documents = wanted.map((document) => {
    const { name, pages, fileKey, fileSize, extension, schemaKey, instructionsKey } = document;
    const basis = digestOf([`${fileKey} ${digestByKey.get(schemaKey)} ${instructionsKey}`]);
    const file = { pages, fileKey, fileSize, extension };
    return { name, ...file, schemaKey, hasFields: document.schemaKeys > 0, instructionsKey, basis };
  });
  return { documents, values };
}
