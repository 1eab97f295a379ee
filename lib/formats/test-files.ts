import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, vi } from "vitest";
import { ZipFile } from "yazl";
import type { Json } from "../json/value";
import { bytesOf, writeFiles, type Files } from "../testing/write-files";
import { withUnpackedAnswers } from "./disk/archives";
import type { Picks } from "./entries/types";
import { listPath } from "./disk/files";
import { PredictionReader } from "./predictions/read";

export { bytesOf, type Files };

export const lines = (...values: unknown[]) =>
  values.map((value) => `${bytesOf(value).toString()}\n`).join("");

/** A folder that lasts as long as the test. */
export function folderWith(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), "extractbench-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return writeFiles(folder, files);
}

export function zipOf(files: Files, compress = true): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(bytesOf(content), name, { compress });
  zip.end();
  return buffer(zip.outputStream);
}

/** Swaps bytes for as many others, to make zips that a careful library will not write. */
export const patched = (bytes: Buffer, from: string, to: string) =>
  Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");

/** Sets `EXTRACTBENCH_MAX_<name>` for as long as the test lasts. */
export function setLimit(name: string, value: number): void {
  vi.stubEnv(`EXTRACTBENCH_MAX_${name}`, String(value));
  onTestFinished(() => void vi.unstubAllEnvs());
}

export const SCHEMA: Json = {
  type: "object",
  properties: {
    total: { type: "number" },
    name: { type: "string" },
    rows: {
      type: "array",
      items: { type: "object", properties: { item: { type: "string" }, name: { type: "string" } } },
    },
  },
};

/**
 * What an upload of these files is read as. `outputs` has each document's output, or the cause of
 * its failure.
 */
export async function readUpload(
  files: Files,
  {
    ids = ["g/a", "g/b", "g/c"],
    schema = SCHEMA,
    ...picks
  }: Picks & { ids?: string[]; schema?: Json } = {},
) {
  return withUnpackedAnswers(await listPath(folderWith(files)), async (unpacked) => {
    const reader = new PredictionReader(unpacked, { ids, schemaOf: () => schema }, picks);
    const predictions = [...reader];
    return {
      predictions,
      check: reader.check,
      outputs: Object.fromEntries(
        predictions.map(({ id, answer, failure }) => [id, failure?.cause ?? answer!.output]),
      ),
      problems: reader.problems.map(
        ({ file, message, warning }) => `${warning ? "warning" : file}: ${message}`,
      ),
    };
  });
}

/** Matches a UserError. */
export const refusal = (code: string, message: RegExp) => ({
  name: "UserError",
  code,
  message: expect.stringMatching(message) as string,
});
