import { join } from "node:path";
import { z } from "zod";
import { SLUG } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { plural } from "../display";
import { UserError } from "../errors";
import { readModelName } from "../extractors/models/name";
import { withScratch, type SourceFile } from "../formats/files";
import type { ReportedResult } from "../formats/reported";
import { toStorable } from "../formats/text";
import type { Finding } from "../gold/lint";
import { flag, line } from "../input";
import type { JobContext } from "../jobs/handler";
import { SCORER_VERSION } from "../scoring";
import { readValue, writeChunks } from "../store/chunks";
import { db, newId, type Transaction } from "../store/client";
import { unpackJson } from "../store/packing";
import { unspool } from "../store/spool";
import { addVersion, changesSince } from "./add-version";
import { planCarry } from "./carry-review";
import { runTask } from "./run-task";
import { ensureSystem } from "./systems";
import type { PreparedDocument } from "./tasks/prepare-benchmark";
import { documentsOf, newestVersion, touchBoard, type VersionInfo } from "./versions";

const MAX_IMPORT_SECONDS = 6 * 3600;

export const importOptionsSchema = z.object({
  slug: z
    .string()
    .regex(SLUG, "must be lower-case letters, digits and hyphens, such as my-invoices"),
  name: line(100).optional(),
  hidden: flag.default(false),
  membersOnly: flag.default(false),
  discardReviews: flag
    .optional()
    .describe("Lets the import replace gold that was verified or drafted here."),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

interface Import extends ImportOptions {
  files: SourceFile[];
  note: string;
  reported?: { source: string; results: ReportedResult[] };
  screened?: boolean;
}

export async function replaceReported(
  tx: Transaction,
  benchmarkId: string,
  source: string,
  results: ReportedResult[],
): Promise<void> {
  await tx.reportedResult.deleteMany({ where: { benchmarkId } });
  for (const { category, slices, ...result } of results) {
    const system = toStorable(result.system);
    const { id: systemId } = await ensureSystem(tx, { ownerId: null, name: system });
    await tx.reportedResult.create({
      data: {
        benchmarkId,
        systemId,
        source,
        system,
        category: category && toStorable(category),
        slices: slices as object,
      },
    });
  }
}

/**
 * A source knows nothing of the corrections that were made here, so importing it again would undo
 * them.
 */
async function refuseToUndoReviews(
  version: VersionInfo,
  documents: PreparedDocument[],
): Promise<void> {
  const fresh = new Map(documents.map(({ name, contentKey }) => [name, contentKey]));
  const reviewed = async (key: string | undefined) =>
    key ? runTask("countReviewed", await readValue(key)) : 0;
  const undone: string[] = [];
  for (const { name, contentKey } of await documentsOf(version)) {
    const count = fresh.get(name) === contentKey ? 0 : await reviewed(contentKey);
    if (count && count > (await reviewed(fresh.get(name)))) undone.push(name);
  }
  if (undone.length)
    throw new UserError(
      "conflict",
      `This import would undo gold that was verified or drafted here, in ${plural(undone.length, "document")} such as ${undone[0]}. ` +
        "To keep it, export this version's sidecars and change those. To go ahead, choose to discard reviews (--discard-reviews).",
    );
}

/**
 * Makes a benchmark, or a new version of one. Everything is read and checked first, and it appears
 * in one transaction. A later import never makes a hidden or members-only benchmark open again.
 */
export async function importBenchmark(
  actor: Viewer,
  { slug, files, note, reported, ...options }: Import,
  step: JobContext["step"],
) {
  const { info, documents } = await withScratch(async (folder) => {
    const spoolPath = join(folder, "spool");
    const prepared = await runTask(
      "prepareBenchmark",
      { files, spoolPath },
      { seconds: MAX_IMPORT_SECONDS, onProgress: step("Reading documents") },
    );
    if (prepared.info.judge) readModelName(prepared.info.judge);
    const onProgress = step("Storing");
    await writeChunks(
      (function* () {
        for (const [at, value] of unspool(spoolPath, prepared.values).entries()) {
          yield value;
          onProgress(at + 1, prepared.values.length);
        }
      })(),
    );
    return prepared;
  });

  const existing = await db().benchmark.findUnique({ where: { slug } });
  const after = existing && (await newestVersion(existing.id));
  const judge = info.rulebook === "declared" ? (info.judge ?? after?.judge ?? null) : null;
  const identity = (list: { name: string; contentKey: string; fileKey: string | null }[]) =>
    JSON.stringify(list.map((each) => [each.name, each.contentKey, each.fileKey]));
  const unchanged =
    after?.rulebook === info.rulebook &&
    after.judge === judge &&
    after.scorer === SCORER_VERSION &&
    identity(await documentsOf(after)) === identity(documents);
  if (after && !options.discardReviews) await refuseToUndoReviews(after, documents);
  const changes = await changesSince(after, documents);
  const carried = await planCarry(after, documents);

  const text = (value: string | undefined) => (value ? toStorable(value) : undefined);
  const data = {
    name: options.name || text(info.name),
    description: text(info.description),
    licence: text(info.licence),
    citation: text(info.citation),
    labels: {
      ...(existing?.labels as object),
      ...Object.fromEntries(Object.entries(info.labels).map((entry) => entry.map(toStorable))),
    },
    hidden: options.hidden || undefined,
    visibility: options.membersOnly ? ("members" as const) : undefined,
    screened: options.screened,
  };
  return db().$transaction(async (tx) => {
    const { id } = await tx.benchmark.upsert({
      where: { slug },
      update: data,
      create: { ...data, id: newId(), slug, name: data.name ?? slug, rulebook: info.rulebook },
    });
    await touchBoard(tx, id);
    if (reported) await replaceReported(tx, id, reported.source, reported.results);
    const number = unchanged
      ? after.number
      : await addVersion(tx, id, {
          documents,
          rulebook: info.rulebook,
          judge,
          note,
          changes,
          carried,
          after,
        });
    await audit(actor, "import benchmark", `${slug}, version ${number}`, tx);
    const findings = documents.flatMap((document) => unpackJson<Finding[]>(document.findings));
    return {
      benchmarkId: id,
      number,
      unchanged,
      documents: documents.length,
      rulebook: info.rulebook,
      findings,
    };
  });
}
