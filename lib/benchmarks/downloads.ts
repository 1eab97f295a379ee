import { Readable } from "node:stream";
import yazl from "yazl";
import { findBenchmark, notFound } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { readValue, streamChunks } from "../store/chunks";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { publicSchema } from "../extractors/public-schema";
import { CHUNK_SIZE, decompress, unpackJson } from "../store/packing";
import type { Prediction } from "../formats/predictions/types";
import { runTask } from "./run-task";
import { stringifyJson, type Json } from "../json/value";
import { branchesOfType, propertiesOf, rootBranches } from "../scoring";
import { predictionKey } from "../store/keys";
import { documentsOf, requireVersion, type DocumentInfo, type VersionInfo } from "./versions";

export const DOWNLOADS = [
  "inputs.zip",
  "schemas.zip",
  "template.jsonl",
  "sample.jsonl",
  "sidecars.zip",
] as const;
export type Download = (typeof DOWNLOADS)[number];

export async function schemaOf({ schemaKey }: DocumentInfo): Promise<Json> {
  return unpackJson<Json>(await readValue(schemaKey));
}

/** The bytes of a document's PDF from `start` up to `end`. */
export async function* pdfBytes(
  { pdfKey, pdfSize }: DocumentInfo,
  start = 0,
  end = pdfSize!,
): AsyncIterable<Uint8Array> {
  let offset = start - (start % CHUNK_SIZE);
  for await (const chunk of streamChunks(pdfKey!, offset / CHUNK_SIZE)) {
    yield decompress(chunk).subarray(Math.max(0, start - offset), end - offset);
    if ((offset += CHUNK_SIZE) >= end) return;
  }
}

type ZipEntry = [name: string, read: () => AsyncIterable<Uint8Array>];

/** Each entry is read only when the receiver is ready for it. */
function zipOf(entries: ZipEntry[]): Readable {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error) => output.destroy(error);
  for (const [name, read] of entries) {
    zip.addReadStreamLazy(name, { compress: !name.endsWith(".pdf") }, (ready) =>
      ready(null, Readable.from(read()).on("error", fail)),
    );
  }
  zip.on("error", fail).end();
  return output;
}

const entryOf = (name: string, make: () => Promise<string | Uint8Array>): ZipEntry => [
  name,
  async function* () {
    yield Buffer.from(await make());
  },
];
const pdfEntries = (documents: DocumentInfo[]) =>
  documents
    .filter(({ pdfKey }) => pdfKey)
    .map((each): ZipEntry => [`${each.name}.pdf`, () => pdfBytes(each)]);
const schemaEntries = (documents: DocumentInfo[]) =>
  documents.map((each) =>
    entryOf(`${each.name}.schema.json`, async () =>
      stringifyJson(publicSchema(await schemaOf(each))),
    ),
  );

function sidecarEntries(
  { name, description, licence, citation, labels }: Benchmark,
  { rulebook, judge }: VersionInfo,
  documents: DocumentInfo[],
): ZipEntry[] {
  return [
    entryOf("benchmark.json", async () =>
      JSON.stringify({ name, description, licence, citation, rulebook, judge, labels }, null, 2),
    ),
    ...documents.map((each) =>
      entryOf(`${each.name}.test.json`, async () =>
        runTask("exportSidecar", await readValue(each.contentKey)),
      ),
    ),
  ];
}

async function* templateLines(documents: DocumentInfo[]): AsyncIterable<string> {
  for (const document of documents) {
    const keys = [...propertiesOf(rootBranches(await schemaOf(document)))];
    const output = Object.fromEntries(
      keys.map(([key, branches]) => [key, branchesOfType(branches, "array").length ? [] : null]),
    );
    yield `${JSON.stringify({ id: document.name, output, citations: [], cost_usd: null, latency_ms: null })}\n`;
  }
}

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

async function* sampleLines(uploadId: string, documents: DocumentInfo[]): AsyncIterable<string> {
  for (const { name } of documents) {
    const chunks = await Readable.from(streamChunks(predictionKey(uploadId, name))).toArray();
    if (!chunks.length) continue;
    const { id, answer, failure, costUsd, latencyMs } = unpackJson<Prediction>(chunks);
    yield `${stringifyJson({ id, ...answer, error: failure?.message, cost_usd: costUsd, latency_ms: latencyMs })}\n`;
  }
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
      return zipOf([...schemaEntries(documents), ...pdfEntries(documents)]);
    case "schemas.zip":
      return zipOf(schemaEntries(documents));
    case "sidecars.zip":
      return zipOf([...sidecarEntries(benchmark, version, documents), ...pdfEntries(documents)]);
    case "template.jsonl":
      return templateLines(documents);
    case "sample.jsonl": {
      const sample = await findSample(benchmark);
      if (!sample) throw notFound("sample");
      return sampleLines(sample.uploadId, documents);
    }
  }
}
