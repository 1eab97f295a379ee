import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { checkRoom } from "../../benchmarks/storage";
import type { PreparedDocument } from "../../benchmarks/tasks/prepare-benchmark";
import { inVersion } from "../../benchmarks/versions";
import { plural } from "../../display";
import { UserError } from "../../errors";
import type { SourceFile } from "../../formats/files";
import { readChunks } from "../../store/chunks";
import { db } from "../../store/client";
import { spooledBytes } from "../../store/spool";
import { isExhausted, type Lane, type Progress } from "../../workers/pool";
import { reportFiles } from "../files-report";
import { runTask } from "../run-task";
import type { Existing } from "../tasks/read-files";
import type { Planning, RequestOf, Revision } from "../types";

async function describeExisting({ version, documents }: Pick<Planning, "version" | "documents">) {
  if (!version) return undefined;
  const schemas = await readChunks([...new Set(documents.map(({ schemaKey }) => schemaKey))]);
  const files = documents.map(
    ({ name, pages, fileKey, fileSize, extension }) =>
      [name, { pages, fileKey, fileSize, extension }] as const,
  );
  const { rulebook } = version;
  return { rulebook, schemas: [...schemas.values()], files: new Map(files) } satisfies Existing;
}

/** Reads an account's files in a bounded process. Nothing is stored. */
export async function readFiles(
  files: SourceFile[],
  into: Pick<Planning, "version" | "documents"> &
    ReturnType<Planning["spool"]> &
    Pick<RequestOf<"documents">, "picks" | "needsFile">,
  options: { lane?: Lane; account?: string; onProgress?: Progress },
) {
  const { spoolPath, keyPrefix, picks, needsFile } = into;
  const existing = await describeExisting(into);
  const input = { files, existing, spoolPath, keyPrefix, picks, needsFile };
  return runTask("readOwnFiles", input, options).catch((error: unknown) => {
    if (!isExhausted(error)) throw error;
    throw new UserError(
      "too_large",
      "Reading the files took more memory or time than this site allows.",
    );
  });
}

async function withSchema(files: SourceFile[], text: string, folder: string) {
  const path = join(folder, "schema.json");
  await writeFile(path, text);
  const schema = { name: "schema.json", path, size: Buffer.byteLength(text) };
  return [...files.filter(({ name }) => name !== schema.name), schema];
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
  { schema, picks, needsFile }: RequestOf<"documents">,
): Promise<Revision> {
  const sent = await planning.files();
  const files = schema === undefined ? sent : await withSchema(sent, schema, planning.scratch);
  const spool = planning.spool();
  const onProgress = planning.step("Reading documents");
  const read = await readFiles(files, { ...planning, ...spool, picks, needsFile }, { onProgress });

  // The files as they were sent are counted already, and go once these values are in use.
  const sentBytes = sent.reduce((sum, { size }) => sum + size, 0);
  await checkRoom(planning.benchmark.ownerId, Math.max(0, spooledBytes(read.values) - sentBytes));
  planning.step("Storing");
  await planning.store(spool.spoolPath, read.values);
  return {
    note: `Files for ${plural(read.documents.length, "document")}`,
    written: await keepTruth(planning, read.documents),
    rulebook: read.rulebook,
    timeLimitSeconds: planning.version ? undefined : read.timeLimitSeconds,
    files: reportFiles(read, planning.documents),
  };
}

export async function removeDocuments(
  { documents }: Planning,
  request: RequestOf<"removal">,
): Promise<Revision> {
  const wanted = new Set(request.documents);
  const removed = documents.map(({ name }) => name).filter((name) => wanted.has(name));
  if (!removed.length) throw new UserError("not_found", "There is no such document any more.");
  if (removed.length === documents.length)
    throw new UserError("conflict", "That would leave no document. Delete the benchmark instead.");
  return {
    note: `Removed ${removed.length > 1 ? plural(removed.length, "document") : removed[0]}`,
    removed,
    erases: true,
    warnings: [
      "The files and the ground truth of removed documents are deleted for good, from every version.",
      "What systems answered for them stays in the files of outputs, as those were sent, and so in an export. To erase that too, remove those systems under Outputs, and send their files again without it.",
    ],
  };
}
