import { findBenchmark, notFound } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { documentPath } from "../formats/benchmark/document-files";
import { instructionsPath } from "../formats/benchmark/plain/instructions";
import { entryOf, zipOf, type ZipEntry } from "../formats/exports/zip";
import { streamValue } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { readAhead } from "../store/read-ahead";
import { fileBytes } from "./document-file";
import { runTask } from "./run-task";
import { findSample, sampleLines } from "./sample";
import { templateLines } from "./template";
import { documentsOf, requireVersion, type DocumentInfo, type VersionInfo } from "./versions";

export const DOWNLOADS = [
  "inputs.zip",
  "schemas.zip",
  "template.jsonl",
  "sample.jsonl",
  "sidecars.zip",
] as const;
export type Download = (typeof DOWNLOADS)[number];

const fileEntries = (documents: DocumentInfo[]) =>
  documents
    .filter(({ fileKey }) => fileKey)
    .map((each): ZipEntry => [documentPath(each.name, each.extension), () => fileBytes(each)]);

const instructionEntries = (documents: DocumentInfo[]) =>
  documents.flatMap(({ name, instructionsKey: key }): ZipEntry[] =>
    key ? [[instructionsPath(name), () => streamValue(key)]] : [],
  );

/** What an extractor is given beside a schema. */
const inputEntries = (documents: DocumentInfo[]) => [
  ...fileEntries(documents),
  ...instructionEntries(documents),
];

function schemaEntries(documents: DocumentInfo[]): ZipEntry[] {
  const keys = documents.map(({ schemaKey }) => schemaKey);
  const schemaAt = readAhead(keys, (batch) => runTask("exportSchemas", batch, { lane: "large" }));
  return documents.map(({ name }, at) => entryOf(`${name}.schema.json`, () => schemaAt(at)));
}

function sidecarEntries(
  { name, description, licence, citation, labels, rankBy }: Benchmark,
  { rulebook, judge, timeLimitSeconds }: VersionInfo,
  documents: DocumentInfo[],
): ZipEntry[] {
  const scoring = { rulebook, judge, timeLimitSeconds, rankBy };
  const keys = documents.map(({ contentKey }) => contentKey);
  const sidecarAt = readAhead(keys, (batch) => runTask("exportSidecars", batch, { lane: "large" }));
  return [
    entryOf("benchmark.json", async () =>
      JSON.stringify({ name, description, licence, citation, ...scoring, labels }, null, 2),
    ),
    ...documents.map((each, at) => entryOf(`${each.name}.test.json`, () => sidecarAt(at))),
  ];
}

const keptIn = async (version: VersionInfo) =>
  (await documentsOf(version)).filter(({ erased }) => !erased);

/** A version whole, in the layout that is read back without loss. */
export async function exportEntries(benchmark: Benchmark, version: VersionInfo) {
  const documents = await keptIn(version);
  return [...sidecarEntries(benchmark, version, documents), ...inputEntries(documents)];
}

export async function download(
  viewer: Viewer,
  slug: string,
  file: Download,
  number?: number,
): Promise<AsyncIterable<Uint8Array | string>> {
  const benchmark = await findBenchmark(
    viewer,
    slug,
    file === "sidecars.zip" ? "seeGold" : undefined,
  );
  const version = await requireVersion(benchmark, number);
  const documents = await keptIn(version);
  await limitRate("downloads", viewer);
  switch (file) {
    case "inputs.zip":
      return zipOf([...schemaEntries(documents), ...inputEntries(documents)]);
    case "schemas.zip":
      return zipOf(schemaEntries(documents));
    case "sidecars.zip":
      return zipOf(await exportEntries(benchmark, version));
    case "template.jsonl":
      return templateLines(documents);
    case "sample.jsonl": {
      const sample = await findSample(benchmark);
      if (!sample) throw notFound("sample");
      return sampleLines(sample.uploadId, documents);
    }
  }
}
