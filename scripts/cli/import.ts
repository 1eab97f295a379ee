import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { z } from "zod";
import { findBenchmark } from "../../lib/accounts/access";
import { audit } from "../../lib/accounts/audit";
import { OPERATOR } from "../../lib/accounts/viewer";
import { importBenchmark, importOptionsSchema } from "../../lib/benchmarks/import";
import { readReportedTable, refreshReported } from "../../lib/benchmarks/reported";
import { requireVersion } from "../../lib/benchmarks/versions";
import { plural } from "../../lib/display";
import { listPath, withScratch } from "../../lib/formats/files";
import { groupByCause } from "../../lib/gold/lint";
import { readInput, requiredLine } from "../../lib/input";
import { localSystems } from "../../lib/install/outputs/folders";
import { queueOutputs } from "../../lib/install/outputs/job";
import type { Outcome } from "../../lib/install/outputs/outcome";
import { describeBytes, planOutputs } from "../../lib/install/plan";
import { seedBoards } from "../../lib/install/seed";
import { downloadSource, isRemoteSource } from "../../lib/sources/download";
import { print, printError, readArguments, required, usageError } from "./command";
import { awaitScorings, stepPrinter, withWorker } from "./jobs";
import { addLocal, followRemote, printGaps, printOutcomes } from "./outputs";

const DATA_SET_FLAGS = {
  name: { type: "string" },
  hidden: { type: "boolean" },
  private: { type: "boolean" },
  "discard-reviews": { type: "boolean" },
  replace: { type: "boolean" },
  judge: { type: "string" },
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

function printImport(slug: string, result: Awaited<ReturnType<typeof importBenchmark>>): void {
  const { number, unchanged, documents, rulebook, findings } = result;
  print(
    `${slug}, version ${number}${unchanged ? " (unchanged)" : ""}: ${plural(documents, "document")} under the ${rulebook} scoring rules.`,
  );
  if (result.changes.length) print(`What this import did: ${result.changes.join("; ")}.`);
  if (result.ignoredJudge)
    print(
      `Its benchmark.json names the judge ${result.ignoredJudge}, which is not used unless you name it with --judge or on the Manage tab.`,
    );
  print(
    findings.length ? "Lint found these; `extractbench lint` lists each:" : "Lint found nothing.",
  );
  for (const group of groupByCause(findings))
    print(`  ${group.cause}: ${plural(group.documents, "document")}`);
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
        const all = { ...options, ...dataset, judge, reported };
        const result = await importBenchmark(OPERATOR, all, stepPrinter());
        await awaitScorings({ benchmarkId: result.benchmarkId, status: "pending" });
        printImport(slug, result);
      } else if (reported) {
        await refreshReported(OPERATOR, slug, reported);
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
