import { join } from "node:path";
import { policyOf } from "../../accounts/policy";
import { newSecret } from "../../accounts/secrets";
import { publicBoard } from "../../benchmarks/published/boards";
import { runTask as runBenchmarkTask } from "../../benchmarks/run-task";
import type { PreparedDocument } from "../../benchmarks/tasks/prepare-benchmark";
import { plural } from "../../display";
import { UserError } from "../../errors";
import type { BenchmarkInfo } from "../../formats/benchmark/types";
import { listPath } from "../../formats/disk/files";
import { toStorable } from "../../formats/parsing/text";
import { readValue } from "../../store/chunks";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import { checkJudge } from "../check-judge";
import { effectsOf, listEffects } from "../effects";
import { reportFiles } from "../files-report";
import { runTask } from "../run-task";
import type { Details, ImportRequest, Planning, Revision } from "../types";
import { checkTableFits } from "./table";

const MAX_IMPORT_SECONDS = 6 * 3600;

/** An import that was stopped so that someone can agree to what it would change. */
export class NeedsConsent extends UserError {
  constructor(
    message: string,
    readonly versionId: string | undefined,
  ) {
    super("conflict", message);
  }
}

/** What can be refused before any file is read. */
export function checkAddress(
  slug: string,
  existing: Benchmark | null,
  { options, generate }: Pick<ImportRequest, "options" | "generate">,
): void {
  const official = publicBoard(slug);
  if (generate && (existing || official))
    throw new UserError("conflict", `The address "${slug}" is already used. Choose another.`);
  if (official && (options.hidden || options.membersOnly))
    throw new UserError(
      "conflict",
      `"${slug}" is the address of the official board ${official.name}, whose documents and answers are public. Choose another address.`,
    );
  if (existing && policyOf(existing).editsDocuments)
    throw new UserError(
      "conflict",
      `"${slug}" is the address of an account's private benchmark. Choose another.`,
    );
}

async function fetchFiles(planning: Planning, { source, generate }: ImportRequest) {
  const folder = join(planning.scratch, "fetched");
  if (source) {
    const { downloadSource } = await import("../../sources/download");
    const files = await downloadSource(source, folder, planning.step("Downloading"));
    return { files, note: `Imported from ${source}` };
  }
  if (!generate) return { files: await planning.files(), note: "Imported from a zip file" };

  // The seed is never stored, so nobody can make the answers again.
  await runBenchmarkTask(
    "generateBenchmark",
    { folder, seed: newSecret(), documents: generate },
    { seconds: 3600, onProgress: planning.step("Generating") },
  );
  return { files: await listPath(folder), note: "Generated from a secret seed" };
}

/** A later import never makes a hidden or members-only benchmark open again. */
function detailsOf(info: BenchmarkInfo, { options, screened }: ImportRequest, existing: Benchmark) {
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
    visibility: options.membersOnly ? "members" : undefined,
    screened,
  } satisfies Details;
}

/** A source knows nothing of the corrections that were made here, so importing it undoes them. */
async function undoneReviews({ documents }: Planning, incoming: PreparedDocument[]) {
  const fresh = new Map(incoming.map(({ name, contentKey }) => [name, contentKey]));
  const reviewed = async (key: string | undefined) =>
    key ? runTask("countReviewed", await readValue(key)) : 0;
  const undone: string[] = [];
  for (const { name, contentKey } of documents) {
    const count = fresh.get(name) === contentKey ? 0 : await reviewed(contentKey);
    if (count && count > (await reviewed(fresh.get(name)))) undone.push(name);
  }
  if (!undone.length) return undefined;
  return `This import would undo ground truth that was verified or drafted here, in ${plural(undone.length, "document")} such as ${undone[0]}. To keep it, export this version's files and change those.`;
}

/** Says so if files would become an official board's data set, and are not the published one. */
function takeover({ benchmark, version }: Planning, { written, rulebook }: Revision) {
  const official = publicBoard(benchmark.slug);
  if (version || !official) return undefined;
  // A data set that grows has no fixed size, so it is told by its documents' names.
  const listed = new Set(official.reported.documents?.map(({ name }) => name));
  const isIt = official.documents
    ? written!.length === official.documents
    : 2 * written!.filter(({ name }) => listed.has(name)).length > written!.length;
  if (isIt && rulebook === official.rulebook) return undefined;
  const own = official.documents ? plural(official.documents, "document") : "other documents";
  return `"${benchmark.slug}" is the address of the official board ${official.name}, which has ${own} under the ${official.rulebook} scoring rules. These files have ${plural(written!.length, "document")} under the ${rulebook} rules, and would be shown as its data set.`;
}

/** Where nobody sees the plan, the options must have agreed to what it does. */
async function checkConsent(planning: Planning, request: ImportRequest, revision: Revision) {
  const { benchmark, version } = planning;
  const { replace } = request.options;
  if (!version || replace || request.replaces === version.id) return;
  // Naming a judge or a table is consent enough to those.
  const rest = { ...revision, judge: undefined, table: undefined };
  const effects = effectsOf(planning, rest, revision.written!);
  if (!effects.some(({ isGrave }) => isGrave || replace === false)) return;

  const runs = await db().submission.count({ where: { benchmarkId: benchmark.id } });
  const rescored = runs ? ` Its ${plural(runs, "run")} would be scored again.` : "";
  throw new NeedsConsent(
    `"${benchmark.slug}" is already the address of ${benchmark.name}. This import would ${listEffects(effects)}.${rescored} Choose another address, or choose to replace it (--replace).`,
    version.id,
  );
}

export async function importFiles(planning: Planning, request: ImportRequest): Promise<Revision> {
  const { benchmark, version, isNew, isShown } = planning;
  const { options, table, isOfficial } = request;
  checkAddress(benchmark.slug, isNew ? null : benchmark, request);
  const { files, note } = await fetchFiles(planning, request);
  const { spoolPath } = planning.spool();
  const limits = { seconds: MAX_IMPORT_SECONDS, onProgress: planning.step("Reading documents") };
  const read = await runBenchmarkTask(
    "prepareBenchmark",
    { files, picks: request.picks, spoolPath },
    limits,
  );
  const { info, documents } = read;
  if (request.judge) await checkJudge(request.judge, info.rulebook);
  const details = detailsOf(info, request, benchmark);
  if (table) checkTableFits({ ...benchmark, rankBy: details.rankBy ?? benchmark.rankBy }, table);
  planning.step("Storing");
  await planning.store(spoolPath, read.values);

  const names = new Set(documents.map(({ name }) => name));
  const judge = info.rulebook === "declared" ? (request.judge ?? version?.judge ?? null) : null;
  const revision: Revision = {
    note: request.note ?? note,
    written: documents,
    removed: planning.documents.map(({ name }) => name).filter((name) => !names.has(name)),
    rulebook: info.rulebook,
    judge,
    timeLimitSeconds: info.timeLimitSeconds || null,
    isOriginal: isOfficial || options.discardReviews || !!table,
    details,
    table,
    files: reportFiles(read, planning.documents),
  };

  const undone = options.discardReviews ? undefined : await undoneReviews(planning, documents);
  const taken = isOfficial ? undefined : takeover(planning, revision);
  if (undone && !isShown)
    throw new UserError(
      "conflict",
      `${undone} To go ahead, choose to discard reviews (--discard-reviews).`,
    );
  if (taken && !options.replace)
    throw new UserError(
      "conflict",
      `${taken} Choose another address${isShown ? "" : ", or choose to replace it (--replace)"}.`,
    );
  if (!isShown) await checkConsent(planning, request, revision);

  const ignored =
    info.judge && info.judge !== judge
      ? `Its benchmark.json names the judge ${info.judge}, which is not used unless you name it with --judge or on the Manage tab.`
      : undefined;
  const warnings = [taken, undone, ignored].filter((each) => each !== undefined);
  return { ...revision, warnings, isOtherData: !!taken && !table };
}
