import { policyOf } from "../accounts/policy";
import { documentsOf, type DocumentInfo } from "../benchmarks/versions";
import { digestOf } from "../digest";
import { cacheOf } from "../runtime/cache";
import { readChunks } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { runTask } from "./run-task";
import type { Sources } from "./tasks/run-documents";

const cachedDigests = cacheOf<string[]>("digests of schemas", 30);

/** Why no system can be sent a document, if none can. */
export function whyUnsendable({ fileKey, schemaKeys }: DocumentInfo): string | undefined {
  if (!fileKey) return "no file";
  return schemaKeys ? undefined : "no fields yet";
}

/** What a run on a version may send. */
export async function sourcesOf(benchmark: Benchmark, versionId: string): Promise<Sources> {
  const kept = (await documentsOf({ id: versionId })).filter((each) => !whyUnsendable(each));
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
    return { name, pages, fileKey, fileSize, extension, schemaKey, instructionsKey, basis };
  });
  return { documents, values };
}
