// A reading is an upload's files turned into one stored prediction a document.
import { join } from "node:path";
import pMap from "p-map";
import { documentsOf, type DocumentInfo, type VersionInfo } from "../benchmarks/versions";
import { digestOf } from "../digest";
import { isUserError, UserError } from "../errors";
import type { Picks } from "../formats/entries/types";
import { withScratch, type SourceFile } from "../formats/disk/files";
import { SCORER_VERSION, type RulebookName } from "../scoring";
import { average } from "../stats/sample";
import { readChunks, readValue, writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import { problemsFormat } from "../store/formats";
import type { Prisma, Reading, Upload } from "../store/generated/client";
import { keptFiles, restoreFiles } from "../store/kept-files";
import { uploadPrefix } from "../store/keys";
import { carriedBy, newestReading, type Carried } from "../store/readings";
import { spooledBytes, unspool } from "../store/spool";
import { isExhausted, type Lane } from "../workers/pool";
import { runTask } from "./run-task";

/** The documents that files are read for. They may be those of a version that is only planned. */
export interface Contents {
  rulebook: RulebookName;
  documents: DocumentInfo[];
}

type Version = Pick<VersionInfo, "id"> | Contents;

async function contentsOf(version: Version): Promise<Contents> {
  if ("documents" in version) return version;
  const { id } = version;
  const stored = await db().version.findUniqueOrThrow({ where: { id }, omit: { changes: true } });
  return { rulebook: stored.rulebook as RulebookName, documents: await documentsOf(stored) };
}

/** All that a reading depends on, beside the files. It never sees the gold. */
export function contextOf(documents: DocumentInfo[]): string {
  return digestOf([
    SCORER_VERSION,
    ...documents.map(({ name, schemaKey }) => `\n${name}\n${schemaKey}`),
  ]);
}

/** Predictions that no kept file holds cannot be read again, so they take fields' new names here. */
function followRenames(uploadId: string, carried: Carried, documents: DocumentInfo[], lane: Lane) {
  const schemaKeys = new Map(documents.map(({ name, schemaKey }) => [name, schemaKey]));
  async function follow([name, key]: Carried[number]) {
    const schema = await readValue(schemaKeys.get(name)!);
    const stored = { prediction: await readValue(key), schema };
    const renamed = await runTask("renamePrediction", stored, { lane });
    if (!renamed) return [name, key];
    const newKey = uploadPrefix(uploadId) + renamed.name;
    await writeChunks([{ key: newKey, chunks: renamed.chunks }], { uploadId });
    return [name, newKey];
  }
  const standing = carried.filter(([name]) => schemaKeys.has(name));
  return pMap(standing, follow, { concurrency: 2 });
}

interface Options {
  picks: Picks;
  keepsFiles: boolean;
  /** Holds what has been read until it is stored. */
  scratch: string;
  lane: Lane;
}

/**
 * Reads files against a version's documents, or refuses them whole. Nothing is stored until `store`
 * is called.
 */
export async function readFiles(
  files: SourceFile[],
  version: Version,
  { scratch, lane, ...options }: Options,
) {
  const { rulebook, documents: rows } = await contentsOf(version);
  const documents = new Map(rows.map(({ name, schemaKey }) => [name, schemaKey]));
  const schemas = await readChunks([...new Set(documents.values())]);
  const spoolPath = join(scratch, "spool");
  const input = { files, documents, schemas, rulebook, spoolPath, ...options };
  const { values, predictions, statedPages, ...found } = await runTask("splitUpload", input, {
    lane,
  }).catch((error: unknown) => {
    if (!isExhausted(error)) throw error;
    throw new UserError(
      "too_large",
      "Reading the upload took more memory or time than the limits allow (EXTRACTBENCH_SCORER_MEMORY_MB, EXTRACTBENCH_SCORER_SECONDS).",
    );
  });

  /** `carried` are predictions from an earlier run, which stand where the files have none. */
  async function store(uploadId: string, carried: Carried = []): Promise<Reading> {
    const prefix = uploadPrefix(uploadId);
    const unsent = carried.filter(([name]) => !statedPages.has(name));
    const kept = await followRenames(uploadId, unsent, rows, lane);
    await writeChunks(unspool(spoolPath, values, prefix), { uploadId });
    const matched = rows.filter(({ name }) => statedPages.has(name));
    const lengths = matched.flatMap(({ name, pages }) => pages ?? statedPages.get(name) ?? []);
    return db().reading.create({
      data: {
        id: newId(),
        uploadId,
        context: contextOf(rows),
        predictions: [...predictions.map(({ id, key }) => [id, prefix + key]), ...kept],
        matched: matched.length + kept.length,
        meanPages: lengths.length ? average(lengths) : null,
        problems: problemsFormat.pack(found.problems),
      },
    });
  }
  return {
    ...found,
    matched: predictions.length,
    documents: documents.size,
    bytes: spooledBytes(values),
    store,
  };
}

function copyReading(earlier: Reading, changes: Partial<Prisma.ReadingUncheckedCreateInput>) {
  const { uploadId, context, predictions, matched, meanPages, problems } = earlier;
  const copied = { uploadId, context, predictions: predictions!, matched, meanPages, problems };
  return db().reading.create({ data: { ...copied, ...changes, id: newId() } });
}

/**
 * The files no longer read as a whole, as when a name now fits two documents. What they gave before
 * stands.
 */
function keepReading(earlier: Reading, context: string, refusal: string): Promise<Reading> {
  const message = `The files could not be read for this version, so what was read before is scored. ${refusal}`;
  const problems = problemsFormat.pack([
    { file: "", message },
    ...problemsFormat.unpack(earlier.problems),
  ]);
  return copyReading(earlier, { context, problems });
}

/**
 * An upload's predictions for a version. Its files are read again if the documents, schemas or
 * scorer differ, or if asked.
 */
export async function readingFor(
  upload: Upload,
  version: Version,
  { again = false } = {},
): Promise<Reading> {
  const { documents } = await contentsOf(version);
  const context = contextOf(documents);
  const known = again ? null : await newestReading(upload.id, context);
  if (known) return known;
  const earlier = (await newestReading(upload.id))!;
  const carried = carriedBy(upload);
  if (!keptFiles(upload).length) {
    if (!carried.length) return earlier;
    const predictions = await followRenames(upload.id, carried, documents, "scoring");
    return copyReading(earlier, { context, predictions });
  }
  return withScratch(async (scratch) => {
    const files = await restoreFiles(upload, scratch);
    const picks = {
      answerPath: upload.answerPath ?? undefined,
      idKey: upload.idKey ?? undefined,
      folder: upload.folder ?? undefined,
    };
    const options = { picks, keepsFiles: false, scratch, lane: "scoring" as const };
    try {
      const { store } = await readFiles(files, version, options);
      return await store(upload.id, carried);
    } catch (error) {
      if (!isUserError(error) || error.code === "unavailable") throw error;
      return keepReading(earlier, context, error.message);
    }
  });
}
