import { findBenchmark, notFound } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { documentPath } from "../formats/benchmark/document-files";
import { zipOf, type ZipEntry } from "../formats/exports/zip";
import { readValue } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { fileBytes } from "./document-file";
import { publicSchemaOf } from "./document-schema";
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

export const entryOf = (name: string, make: () => Promise<string | Uint8Array>): ZipEntry => [
  name,
  async function* () {
    yield Buffer.from(await make());
  },
];
const fileEntries = (documents: DocumentInfo[]) =>
  documents
    .filter(({ fileKey }) => fileKey)
    .map((each): ZipEntry => [documentPath(each.name, each.extension), () => fileBytes(each)]);
const schemaEntries = (documents: DocumentInfo[]) =>
  documents.map((each) => entryOf(`${each.name}.schema.json`, () => publicSchemaOf(each)));

function sidecarEntries(
  { name, description, licence, citation, labels, rankBy }: Benchmark,
  { rulebook, judge, timeLimitSeconds }: VersionInfo,
  documents: DocumentInfo[],
): ZipEntry[] {
  const scoring = { rulebook, judge, timeLimitSeconds, rankBy };
  return [
    entryOf("benchmark.json", async () =>
      JSON.stringify({ name, description, licence, citation, ...scoring, labels }, null, 2),
    ),
    ...documents.map((each) =>
      entryOf(`${each.name}.test.json`, async () =>
        runTask("exportSidecar", await readValue(each.contentKey)),
      ),
    ),
  ];
}

/** A version whole, in the layout that is read back without loss. */
export async function exportEntries(benchmark: Benchmark, version: VersionInfo) {
  const documents = await documentsOf(version);
  return [...sidecarEntries(benchmark, version, documents), ...fileEntries(documents)];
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
  const documents = await documentsOf(version);
  await limitRate("downloads", viewer);
  switch (file) {
    case "inputs.zip":
      return zipOf([...schemaEntries(documents), ...fileEntries(documents)]);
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
