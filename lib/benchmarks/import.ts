import { join } from "node:path";
import { z } from "zod";
import { SLUG } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import type { BenchmarkInfo } from "../formats/benchmark/types";
import { withScratch, type SourceFile } from "../formats/files";
import { toStorable } from "../formats/text";
import type { Finding } from "../gold/lint";
import { flag, line } from "../input";
import type { JobContext } from "../jobs/handler";
import { SCORER_VERSION } from "../scoring";
import { writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { unpackJson } from "../store/packing";
import { unspool } from "../store/spool";
import { addVersion, changesSince } from "./add-version";
import { planCarry } from "./carry-review";
import { checkJudge } from "./judge";
import { publicBoard } from "./published/boards";
import { describeReplacement, NeedsConsent, refuseToUndoReviews } from "./replacement";
import { replaceReported, type ReportedTable } from "./reported";
import { runTask } from "./run-task";
import { newestVersion, touchBoard } from "./versions";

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
    .describe("Lets the import replace ground truth that was verified or drafted here."),
  replace: flag
    .optional()
    .describe(
      "True lets it change a benchmark that is already at this address in any way, and false in none. Left out, it may only add documents and correct those that are there.",
    ),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

interface Import extends ImportOptions {
  files: SourceFile[];
  note: string;
  reported?: ReportedTable;
  screened?: boolean;
  /** The version whose replacement was agreed to, which must still be the newest. */
  replaces?: string;
  /** Only an admin's own act names one. The one in a data set's files would be sent its gold. */
  judge?: string;
}

/** Reads and checks all the files, and stores their large values, which nothing uses yet. */
function prepare(files: SourceFile[], step: JobContext["step"]) {
  return withScratch(async (folder) => {
    const spoolPath = join(folder, "spool");
    const limits = { seconds: MAX_IMPORT_SECONDS, onProgress: step("Reading documents") };
    const prepared = await runTask("prepareBenchmark", { files, spoolPath }, limits);
    const onProgress = step("Storing");
    function* values() {
      for (const [at, value] of unspool(spoolPath, prepared.values).entries()) {
        yield value;
        onProgress(at + 1, prepared.values.length);
      }
    }
    await writeChunks(values());
    return prepared;
  });
}

function detailsOf(info: BenchmarkInfo, options: Import, existing: Benchmark) {
  const text = (value: string | undefined) => (value ? toStorable(value) : undefined);
  const unlessEdited = (key: "name" | "description") =>
    existing.edited.includes(key) ? undefined : text(info[key]);
  const labels = Object.entries(info.labels).map((entry) => entry.map(toStorable));
  return {
    name: options.name || unlessEdited("name"),
    description: unlessEdited("description"),
    licence: text(info.licence),
    citation: text(info.citation),
    labels: { ...(existing.labels as object), ...Object.fromEntries(labels) },
    rankBy: info.rankBy,
    hidden: options.hidden || undefined,
    visibility: options.membersOnly ? ("members" as const) : undefined,
    screened: options.screened,
  };
}

/**
 * Makes a benchmark, or a new version of one. Everything is read and checked first, and it appears
 * in one transaction. A later import never makes a hidden or members-only benchmark open again.
 */
export async function importBenchmark(actor: Viewer, options: Import, step: JobContext["step"]) {
  const { slug, note, reported, hidden } = options;
  const { info, documents } = await prepare(options.files, step);
  const { rulebook } = info;
  const timeLimitSeconds = info.timeLimitSeconds || null;
  if (options.judge) await checkJudge(options.judge, rulebook);

  const existing = await db().benchmark.findUnique({ where: { slug } });
  const after = existing && (await newestVersion(existing.id));
  const judge = rulebook === "declared" ? (options.judge ?? after?.judge ?? null) : null;
  const effect =
    after &&
    (await describeReplacement(existing, after, { documents, rulebook, timeLimitSeconds, hidden }));
  if (after && !options.discardReviews) await refuseToUndoReviews(after, documents);
  if (after && effect?.changes.length) {
    const agreed = options.replaces === after.id || (options.replace ?? effect.corrects);
    if (!agreed)
      throw new NeedsConsent(
        `${effect.sentence} Choose another address, or choose to replace it (--replace).`,
        after.id,
      );
  }
  const unchanged =
    !!after && !effect?.changes.length && after.judge === judge && after.scorer === SCORER_VERSION;
  const changes = await changesSince(after, documents);
  const carried = await planCarry(after, documents);

  return db().$transaction(async (tx) => {
    const created = { id: newId(), slug, name: publicBoard(slug)?.name ?? slug, rulebook };
    await tx.benchmark.createMany({ data: created, skipDuplicates: true });
    const benchmark = await touchBoard(
      tx,
      (await tx.benchmark.findUniqueOrThrow({ where: { slug } })).id,
    );
    const { id } = await tx.benchmark.update({
      where: { slug },
      data: detailsOf(info, options, benchmark),
    });
    if (reported) await replaceReported(tx, id, reported);
    const version = { documents, rulebook, judge, timeLimitSeconds, note, changes, carried, after };
    const number = unchanged ? after.number : await addVersion(tx, id, version);
    await audit(actor, "import benchmark", `${slug}, version ${number}`, tx);
    return {
      benchmarkId: id,
      number,
      unchanged,
      changes: effect?.changes ?? [],
      documents: documents.length,
      rulebook,
      ignoredJudge: info.judge === judge ? undefined : info.judge,
      findings: documents.flatMap((document) => unpackJson<Finding[]>(document.findings)),
    };
  });
}
