import { fieldSetsOf, waitingFieldsOf } from "../../benchmarks/field-sets";
import { checkRoom } from "../../benchmarks/storage";
import type { PreparedDocument } from "../../benchmarks/tasks/prepare-benchmark";
import { inVersion } from "../../benchmarks/versions";
import { plural } from "../../display";
import { UserError } from "../../errors";
import type { SourceFile } from "../../formats/disk/files";
import { kindIn } from "../../formats/names/tags";
import { sum } from "../../stats/sample";
import { readChunks } from "../../store/chunks";
import { db } from "../../store/client";
import { spooledBytes, type SpoolTarget } from "../../store/spool";
import { readingFor } from "../../submissions/read-upload";
import { isExhausted, type Lane, type Progress } from "../../workers/pool";
import { reportFiles } from "../files-report";
import { runTask } from "../run-task";
import type { Brought, Existing } from "../tasks/read-files";
import type { Planning, RequestOf, Revision } from "../types";

type Target = Pick<Planning, "version" | "documents" | "isShown"> & {
  benchmark: Planning["benchmark"] | undefined;
};

async function describeExisting({ benchmark, version, documents }: Target) {
  if (!benchmark || !version) return undefined;
  const all = (await fieldSetsOf(benchmark, documents)).filter(({ schemaKey }) => schemaKey);
  const schemas = await readChunks([...new Set(all.map(({ schemaKey }) => schemaKey))]);
  const sets = all.map(({ kind, documents: names, schemaKey, schemaKeys }) => ({
    kind,
    documents: names,
    stored: schemaKeys ? schemas.get(schemaKey) : undefined,
  }));
  const files = documents.map(
    ({ name, pages, fileKey, fileSize, extension }) =>
      [name, { pages, fileKey, fileSize, extension }] as const,
  );
  return { sets, files: new Map(files) } satisfies Existing;
}

/** Reads an account's files in a bounded process. Nothing is stored. */
export async function readFiles(
  files: SourceFile[],
  into: Target & SpoolTarget & Pick<RequestOf<"documents">, "picks" | "needsFile" | "kinds">,
  options: { lane?: Lane; account?: string; onProgress?: Progress },
) {
  const { spoolPath, keyPrefix, picks, needsFile, kinds, version, isShown } = into;
  const input = {
    files,
    spoolPath,
    keyPrefix,
    picks,
    needsFile,
    ...kinds,
    existing: await describeExisting(into),
    rulebook: version?.rulebook,
    mayBePartial: isShown,
  };
  return runTask("readOwnFiles", input, options).catch((error: unknown) => {
    if (!isExhausted(error)) throw error;
    throw new UserError(
      "too_large",
      "Reading the files took more memory or time than this site allows.",
    );
  });
}

/** Fields that came with the files go to documents that have none, or else wait for their kind. */
function placeFields(
  { benchmark, documents }: Planning,
  written: PreparedDocument[],
  { byKind, common }: Brought,
) {
  const sent = new Set(written.map(({ name }) => name));
  const edits: Revision["edits"] = new Map();
  for (const { name, tags, schemaKeys } of documents) {
    const fields = byKind.get(kindIn(tags)) ?? common;
    if (fields && !schemaKeys && !sent.has(name)) edits.set(name, { schemaKey: fields.schemaKey });
  }
  const waiting = waitingFieldsOf(benchmark);
  const present = new Set([...documents, ...written].map(({ tags }) => kindIn(tags)));
  const unplaced = [...byKind, ...(common && !present.size ? [["", common] as const] : [])]
    .filter(([kind]) => !present.has(kind) && !waiting.some((each) => each.kind === kind))
    .map(([kind, { schemaKey, schemaKeys }]) => ({ kind, schemaKey, schemaKeys }));
  const effects = [
    edits.size > 0 && `give fields to ${plural(edits.size, "document")}`,
    ...unplaced.map(
      ({ kind, schemaKeys }) =>
        `keep ${plural(schemaKeys, "field")} for ${kind ? `“${kind}”` : "the documents that you add"}`,
    ),
  ].filter((text) => text !== false);
  return { edits, waitingFields: [...waiting, ...unplaced], effects };
}

/** A document that comes again without ground truth, or without instructions, keeps those it has. */
async function keepTruth({ version, documents }: Planning, incoming: PreparedDocument[]) {
  const without = incoming.flatMap(({ name, hasGold }) => (hasGold ? [] : name));
  const rows = version
    ? await db().document.findMany({
        where: { ...inVersion(version), hasGold: true, name: { in: without } },
        omit: { benchmarkId: true, since: true, until: true, erased: true },
      })
    : [];
  const earlier = new Map(rows.map((row) => [row.name, row]));
  const instructions = new Map(documents.map((each) => [each.name, each.instructionsKey]));
  return incoming.map((document) => {
    const { name, pages, fileKey, fileSize, extension } = document;
    const instructionsKey = document.instructionsKey ?? instructions.get(name) ?? null;
    return earlier.has(name)
      ? { ...earlier.get(name)!, pages, fileKey, fileSize, extension, instructionsKey }
      : { ...document, instructionsKey };
  });
}

/** An account's files make its benchmark, or are added to it. */
export async function addDocuments(
  planning: Planning,
  { picks, needsFile, kinds }: RequestOf<"documents">,
): Promise<Revision> {
  const sent = await planning.files();
  const spool = planning.spool();
  const onProgress = planning.step("Reading documents");
  const read = await readFiles(
    sent,
    { ...planning, ...spool, picks, needsFile, kinds },
    { onProgress },
  );

  // The files as they were sent are counted already, and go once these values are in use.
  const sentBytes = sum(sent.map(({ size }) => size));
  await checkRoom(planning.benchmark.ownerId, Math.max(0, spooledBytes(read.values) - sentBytes));
  planning.step("Storing");
  await planning.store(spool.spoolPath, read.values);
  return {
    note: read.documents.length
      ? `Files for ${plural(read.documents.length, "document")}`
      : "A start without documents",
    ...placeFields(planning, read.documents, read.brought),
    written: await keepTruth(planning, read.documents),
    rulebook: read.rulebook,
    timeLimitSeconds: planning.version ? undefined : read.timeLimitSeconds,
    files: reportFiles(read, planning.documents),
  };
}

export async function removeDocuments(
  { benchmark, version, documents }: Planning,
  request: RequestOf<"removal">,
): Promise<Revision> {
  const wanted = new Set(request.documents);
  const removed = documents.map(({ name }) => name).filter((name) => wanted.has(name));
  if (!removed.length) throw new UserError("not_found", "There is no such document any more.");
  if (removed.length === documents.length)
    throw new UserError("conflict", "That would leave no document. Delete the benchmark instead.");
  // The systems' files are about to go, so each must have been read for the documents as they are.
  const where = { benchmarkId: benchmark.id, complete: true };
  for (const upload of await db().upload.findMany({ where })) await readingFor(upload, version!);
  return {
    note: `Removed ${removed.length > 1 ? plural(removed.length, "document") : removed[0]}`,
    removed,
    erases: true,
    warnings: [
      "The files, the ground truth and the systems' answers of removed documents are deleted for good, from every version.",
      "So are the files in which the answers were sent. Each system keeps its answers for the benchmark's other documents.",
    ],
  };
}
