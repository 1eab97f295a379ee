import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { z } from "zod";
import { findBenchmark } from "../../lib/accounts/access";
import { audit } from "../../lib/accounts/audit";
import { OPERATOR } from "../../lib/accounts/viewer";
import { listEffects } from "../../lib/changes/effects";
import type { ChangeRequest, Preview } from "../../lib/changes/types";
import { importOptionsSchema } from "../../lib/changes/import-options";
import { makeChange, previewChange } from "../../lib/changes/make";
import { readReportedTable } from "../../lib/benchmarks/reported";
import { newestVersion } from "../../lib/benchmarks/versions";
import { listed, plural } from "../../lib/display";
import { UserError } from "../../lib/errors";
import { listPath, withScratch } from "../../lib/formats/disk/files";
import { readInput, requiredLine } from "../../lib/input";
import { localSystems } from "../../lib/install/outputs/folders";
import { queueOutputs } from "../../lib/install/outputs/job";
import type { Outcome } from "../../lib/install/outputs/outcome";
import { describeBytes, planOutputs } from "../../lib/install/plan";
import { seedBoards } from "../../lib/install/seed";
import { downloadSource, isRemoteSource } from "../../lib/sources/download";
import { print, printError, readArguments, required, usageError } from "./command";
import { problemLines, truthLines } from "./checks";
import { readTruthFlags, TRUTH_FLAGS } from "./picks";
import { awaitScorings, stepPrinter, withWorker } from "./jobs";
import { addLocal, followRemote, printGaps, printOutcomes } from "./outputs";

const DATA_SET_FLAGS = {
  name: { type: "string" },
  hidden: { type: "boolean" },
  private: { type: "boolean" },
  "discard-reviews": { type: "boolean" },
  replace: { type: "boolean" },
  judge: { type: "string" },
  ...TRUTH_FLAGS,
} as const;

function readCommand(args: string[]) {
  const { values, positionals } = readArguments(args, ["[SOURCE]"], {
    ...DATA_SET_FLAGS,
    slug: { type: "string" },
    reported: { type: "string" },
    runs: { type: "string" },
    credit: { type: "string" },
    "dry-run": { type: "boolean" },
  });
  const source = positionals.at(0);
  if (!source && !values.reported && !values.runs) throw usageError("SOURCE is missing.");
  const stray = Object.keys(DATA_SET_FLAGS).find((flag) => flag in values);
  if (!source && stray) throw usageError(`--${stray} needs a SOURCE.`);
  const { credit, ...options } = readInput(
    importOptionsSchema.extend({ credit: z.optional(requiredLine(200)) }),
    {
      ...values,
      slug: required(values.slug, "--slug"),
      membersOnly: values.private,
      discardReviews: values["discard-reviews"],
    },
  );
  return { source, values, credit, options };
}

/** Finds the systems before anything is changed. Returns their folders, and the way to add them. */
async function findRuns(slug: string, runs: string, credit: string | undefined) {
  if (!isRemoteSource(runs)) {
    const systems = await localSystems(runs);
    return { folders: systems.folders, add: () => addLocal(slug, systems, credit) };
  }
  const { outputs, bytes } = await planOutputs(runs);
  const systems = plural(outputs.systems.length, "system");
  printError(`The outputs of ${systems} take ${describeBytes(bytes)} to download.`);
  async function add(): Promise<Outcome[]> {
    await queueOutputs(slug, outputs);
    return followRemote(slug, outputs);
  }
  return { folders: outputs.systems.map(({ folder }) => folder), add };
}

function printFindings({ warnings, files }: Preview): void {
  const { findings, check } = files!;
  for (const warning of warnings) print(warning);
  if (findings.length) print("Lint found these; `extractbench lint` lists each:");
  else if (!check.problems.length) print("Lint found nothing.");
  for (const group of findings) print(`  ${group.cause}: ${plural(group.documents, "document")}`);
  print([...truthLines(check), ...problemLines(check.problems)].join("\n"));
}

function printPlan(preview: Preview | undefined, folders?: string[]): void {
  const scoring = folders && `score and publish any new outputs in ${listed(folders)}`;
  const steps = [preview && listEffects(preview.effects), scoring].filter(Boolean);
  print(`This import would ${steps.join(", and then ") || "change nothing"}.`);
  if (preview?.files) printFindings(preview);
}

/** With no SOURCE, the board must be there already. */
async function checkBoard(slug: string, needsDocuments: boolean): Promise<void> {
  const { id } = await findBenchmark(OPERATOR, slug);
  if (needsDocuments && !(await newestVersion(id)))
    throw new UserError(
      "conflict",
      `${slug} has no documents yet. Give its data set as SOURCE, before --runs.`,
    );
}

function printImport(slug: string, made: Awaited<ReturnType<typeof makeChange>>, rulebook: string) {
  const { number, version, preview } = made;
  print(
    `${slug}, version ${number}${version ? "" : " (unchanged)"}: ${plural(preview.files!.documents, "document")} under the ${rulebook} scoring rules.`,
  );
  if (!made.isNew && preview.effects.length)
    print(`What this import did: ${preview.effects.map(({ text }) => text).join("; ")}.`);
  printFindings(preview);
}

async function fetchDataset(source: string, folder: string) {
  if (!isRemoteSource(source))
    return { files: await listPath(source), note: `Imported from ${basename(resolve(source))}` };
  const files = await downloadSource(source, folder, stepPrinter()("Downloading"));
  return { files, note: `Imported from ${source}` };
}

export async function run(args: string[]): Promise<void> {
  const { source, values, credit, options } = readCommand(args);
  const { slug } = options;
  const { judge, runs, reported: table } = values;
  const reported = table
    ? readReportedTable(await readFile(table), table, credit ?? basename(table))
    : undefined;
  const outputs = runs ? await findRuns(slug, runs, credit) : undefined;

  await withScratch(async (folder) => {
    const dataset = source && (await fetchDataset(source, folder));
    const picks = readTruthFlags(values);
    const request: ChangeRequest | undefined = dataset
      ? { kind: "import", options, note: dataset.note, judge, picks, table: reported }
      : reported && { kind: "table", table: reported };
    const given = dataset ? { files: dataset.files, step: stepPrinter() } : {};
    await withWorker(async () => {
      await seedBoards();
      if (!dataset) await checkBoard(slug, !!outputs);
      if (values["dry-run"]) {
        const preview = request && (await previewChange(OPERATOR, slug, request, given));
        return printPlan(preview, outputs?.folders);
      }
      const made = request && (await makeChange(OPERATOR, slug, request, given));
      if (made && dataset) {
        await awaitScorings({ benchmarkId: made.benchmarkId, status: "pending" });
        printImport(slug, made, (await newestVersion(made.benchmarkId))!.rulebook);
      } else for (const warning of made?.preview.warnings ?? []) print(warning);
      if (reported) print(`${plural(reported.results.length, "reported result")}.`);
      if (outputs) {
        await audit(OPERATOR, "import published outputs", slug);
        printOutcomes(await outputs.add());
      }
      if (outputs || reported) await printGaps(slug);
    });
  });
}
