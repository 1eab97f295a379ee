import { mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "../errors";
import { writeSidecar } from "../formats/benchmark/sidecars";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import { STANDARD_LABELS } from "../formats/names/tags";
import { Dice } from "./dice";
import { rulesOf } from "./evidence";
import { viewOf } from "./pdf/capture";
import { writePdf } from "./pdf/write";
import { tagsOf } from "./tags";
import { DOCUMENT_TYPES } from "./types";

export const DEFAULT_DOCUMENTS = 40;

export interface GenerateOptions {
  /** Nothing that is generated reveals it. A number and its digits as text are the same seed. */
  seed: string | number;
  documents?: number;
}

export interface SyntheticDocument extends BenchmarkDocument {
  pdf: Uint8Array;
}

const slug = (name: string) => name.toLowerCase().replace(/[ _]/g, "-");

/**
 * The types take turns, each going through its editions, so a smaller benchmark is the start of a
 * larger one.
 */
export async function generateDocument(
  seed: string | number,
  index: number,
): Promise<SyntheticDocument> {
  const { name, domain, schema, editions, compose } =
    DOCUMENT_TYPES[index % DOCUMENT_TYPES.length]!;
  const turn = Math.floor(index / DOCUMENT_TYPES.length);
  const edition = editions[turn % editions.length]!;
  const dice = new Dice(seed, index);
  const { gold, sheet } = compose(edition, dice);
  const views = sheet.pages.map(() =>
    viewOf(edition.capture, sheet.pageWidth, sheet.pageHeight, dice),
  );
  return {
    id: `${slug(STANDARD_LABELS[`domain:${domain}`] ?? domain)}/${slug(name)}-${String(turn + 1).padStart(2, "0")}`,
    tags: [`domain:${domain}`, `type:${name}`, ...tagsOf(sheet, edition.capture)],
    schema,
    gold,
    rules: rulesOf(sheet, views),
    provenance: { "": "known" },
    pdf: await writePdf(sheet, edition.capture, views, dice),
  };
}

export async function* generateDocuments({ seed, documents = DEFAULT_DOCUMENTS }: GenerateOptions) {
  for (let index = 0; index < documents; index++) yield await generateDocument(seed, index);
}

async function requireEmptyFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw error.code === "ENOTDIR"
      ? new UserError("conflict", `${folder} is not a folder. Name a new or empty one.`)
      : error;
  });
  if (names.length)
    throw new UserError("conflict", `${folder} is not empty. Name a new or empty folder.`);
}

/** Writes a benchmark in the sidecar layout, holding one document in memory at a time. */
export async function writeBenchmark(
  folder: string,
  {
    seed,
    documents = DEFAULT_DOCUMENTS,
    onProgress,
  }: GenerateOptions & { onProgress?(done: number, total: number): void },
): Promise<void> {
  if (!Number.isSafeInteger(documents) || documents < 1)
    throw new UserError(
      "bad_request",
      `A benchmark needs a whole number of documents, 1 or more, not ${documents}.`,
    );
  await requireEmptyFolder(folder);
  let done = 0;
  for await (const document of generateDocuments({ seed, documents })) {
    const stem = join(folder, document.id);
    await mkdir(dirname(stem), { recursive: true });
    await writeFile(`${stem}.pdf`, document.pdf);
    await writeFile(`${stem}.test.json`, writeSidecar(document));
    onProgress?.(++done, documents);
  }
  const info = {
    name: "Synthetic documents",
    description:
      "Fictional business documents, rendered from values fixed beforehand, so that every value and its place on the page is known.",
    rulebook: "unified",
  };
  await writeFile(join(folder, "benchmark.json"), `${JSON.stringify(info, null, 2)}\n`);
}
