import { join } from "node:path";
import { keyPrefixOf } from "../benchmarks/rewrite-document";
import { documentsOf, type VersionInfo } from "../benchmarks/versions";
import { UserError } from "../errors";
import type { SourceFile } from "../formats/files";
import { readChunks } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { spooledBytes } from "../store/spool";
import { isExhausted, type Lane, type Progress } from "../workers/pool";
import { runTask } from "./run-task";
import type { Existing } from "./tasks/read-files";

async function describeExisting(version: VersionInfo): Promise<Existing> {
  const documents = await documentsOf(version);
  const schemas = await readChunks([...new Set(documents.map(({ schemaKey }) => schemaKey))]);
  const files = documents.map(
    ({ name, pages, fileKey, fileSize, extension }) =>
      [name, { pages, fileKey, fileSize, extension }] as const,
  );
  return { rulebook: version.rulebook, schemas: [...schemas.values()], files: new Map(files) };
}

interface Options {
  benchmark?: Benchmark;
  version: VersionInfo | null;
  /** Holds what has been read until it is stored. */
  scratch: string;
  lane?: Lane;
  account?: string;
  onProgress?: Progress;
}

/** Reads an account's files in a bounded process. Nothing is stored. */
export async function readFiles(
  files: SourceFile[],
  { benchmark, version, scratch, ...options }: Options,
) {
  const spoolPath = join(scratch, "spool");
  const existing = version ? await describeExisting(version) : undefined;
  const input = { files, existing, spoolPath, keyPrefix: benchmark ? keyPrefixOf(benchmark) : "" };
  const read = await runTask("readOwnFiles", input, options).catch((error: unknown) => {
    if (!isExhausted(error)) throw error;
    throw new UserError(
      "too_large",
      "Reading the files took more memory or time than this site allows.",
    );
  });
  return { ...read, spoolPath, bytes: spooledBytes(read.values) };
}
