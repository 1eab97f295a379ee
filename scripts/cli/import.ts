import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { z } from "zod";
import { findBenchmark } from "../../lib/accounts/access";
import { audit } from "../../lib/accounts/audit";
import { OPERATOR } from "../../lib/accounts/viewer";
import { listEffects } from "../../lib/changes/effects";
import type { Preview } from "../../lib/changes/types";
import { importOptionsSchema } from "../../lib/changes/import-options";
import { makeChange, previewChange } from "../../lib/changes/make";
import { readReportedTable } from "../../lib/benchmarks/reported";
import { newestVersion, requireVersion } from "../../lib/benchmarks/versions";
import { plural } from "../../lib/display";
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
  "dry-run": { type: "boolean" },
  ...TRUTH_FLAGS,
} as const;

function readCommand(args: string[]) {
  const { values, positionals } = readArguments(args, ["[SOURCE]"], {
    ...DATA_SET_FLAGS,
    slug: { type: "string" },
    reported: { type: "string" },
    runs: { type: "string" },
    credit: { type: "string" },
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

/** Finds the systems before anything is changed. Returns the way to add them. */
async function findRuns(slug: string, runs: string, credit: string | undefined) {
  if (!isRemoteSource(runs)) {
    const systems = await localSystems(runs);
    return () => addLocal(slug, systems, credit);
  }
  const { outputs, bytes } = await planOutputs(runs);
  const systems = plural(outputs.systems.length, "system");
  printError(`The outputs of ${systems} take ${describeBytes(bytes)} to download.`);
  return async (): Promise<Outcome[]> => {
    await queueOutputs(slug, outputs);
    return followRemote(slug, outputs);
  };
}

function printFindings({ warnings, files }: Preview): void {
  const { findings, check } = files!;
  for (const warning of warnings) print(warning);
  if (findings.length) print("Lint found these; `extractbench lint` lists each:");
  else if (!check.problems.length) print("Lint found nothing.");
  for (const group of findings) print(`  ${group.cause}: ${plural(group.documents, "document")}`);
  print([...truthLines(check), ...problemLines(check.problems)].join("\n"));
}

function printPlan(preview: Preview): void {
  print(`This import would ${listEffects(preview.effects) || "change nothing"}.`);
  printFindings(preview);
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
  const addRuns = runs ? await findRuns(slug, runs, credit) : undefined;

  await withScratch(async (folder) => {
    const dataset = source && (await fetchDataset(source, folder));
    await withWorker(async () => {
      await seedBoards();
      if (dataset) {
        const { files, note } = dataset;
        const picks = readTruthFlags(values);
        const request = { kind: "import" as const, options, note, judge, picks, table: reported };
        const given = { files, step: stepPrinter() };
        if (values["dry-run"])
          return printPlan(await previewChange(OPERATOR, slug, request, given));
        const made = await makeChange(OPERATOR, slug, request, given);
        await awaitScorings({ benchmarkId: made.benchmarkId, status: "pending" });
        printImport(slug, made, (await newestVersion(made.benchmarkId))!.rulebook);
      } else if (reported) {
        await findBenchmark(OPERATOR, slug);
        const { preview } = await makeChange(OPERATOR, slug, { kind: "table", table: reported });
        for (const warning of preview.warnings) print(warning);
      }
      if (reported) print(`${plural(reported.results.length, "reported result")}.`);
      if (addRuns) {
        await requireVersion(await findBenchmark(OPERATOR, slug));
        await audit(OPERATOR, "import published outputs", slug);
        printOutcomes(await addRuns());
      }
      if (addRuns || reported) await printGaps(slug);
    });
  });
}
