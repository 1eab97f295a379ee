import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { OPERATOR } from "../../lib/accounts/viewer";
import { importBenchmark, importOptionsSchema } from "../../lib/benchmarks/import";
import { plural } from "../../lib/display";
import { listPath, withScratch } from "../../lib/formats/files";
import { readReported } from "../../lib/formats/reported/read";
import { groupByCause } from "../../lib/gold/lint";
import { readInput } from "../../lib/input";
import { seedBoards } from "../../lib/install/seed";
import { withServices } from "../../lib/server/services";
import { startWorker } from "../../lib/server/worker";
import { downloadSource, isRemoteSource } from "../../lib/sources/download";
import { print, readArguments, required } from "./command";
import { awaitScorings, stepPrinter } from "./jobs";

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["SOURCE"], {
    slug: { type: "string" },
    name: { type: "string" },
    hidden: { type: "boolean" },
    private: { type: "boolean" },
    "discard-reviews": { type: "boolean" },
    replace: { type: "boolean" },
    judge: { type: "string" },
    reported: { type: "string" },
  });
  const [source] = positionals;
  const options = readInput(importOptionsSchema, {
    ...values,
    slug: required(values.slug, "--slug"),
    membersOnly: values.private,
    discardReviews: values["discard-reviews"],
  });
  const reported = values.reported
    ? {
        source: basename(values.reported),
        results: readReported(await readFile(values.reported), values.reported),
      }
    : undefined;
  const step = stepPrinter();

  const result = await withScratch(async (folder) => {
    const remote = isRemoteSource(source);
    const files = remote
      ? await downloadSource(source, folder, step("Downloading"))
      : await listPath(source);
    return withServices(async () => {
      await seedBoards();
      const imported = await importBenchmark(
        OPERATOR,
        {
          ...options,
          files,
          judge: values.judge,
          reported,
          note: `Imported from ${remote ? source : basename(resolve(source))}`,
        },
        step,
      );
      const stopWorker = startWorker({ polls: false });
      await awaitScorings({ benchmarkId: imported.benchmarkId, status: "pending" }).finally(
        stopWorker,
      );
      return imported;
    });
  });

  const { number, unchanged, documents, rulebook, findings } = result;
  print(
    `${options.slug}, version ${number}${unchanged ? " (unchanged)" : ""}: ${plural(documents, "document")} under the ${rulebook} rulebook.`,
  );
  if (result.changes.length) print(`What this import did: ${result.changes.join("; ")}.`);
  if (result.ignoredJudge)
    print(
      `Its benchmark.json names the judge ${result.ignoredJudge}, which is not used unless you name it with --judge or on the Manage tab.`,
    );
  if (reported) print(`${plural(reported.results.length, "reported result")}.`);
  print(
    findings.length ? "Lint found these; `extractbench lint` lists each:" : "Lint found nothing.",
  );
  for (const group of groupByCause(findings))
    print(`  ${group.cause}: ${plural(group.documents, "document")}`);
}
