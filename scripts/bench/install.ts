import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { count } from "../../lib/display";
import { numberSetting } from "../../lib/runtime/settings";
import { newDatabase } from "../../lib/testing/database";
import { startHosts } from "../../lib/testing/hosts";
import { SHARED_DATA } from "../../lib/testing/shared-data";
import { printHeader, printRow } from "./measure";
import { countValues, ledgersFor, writeDataset, writeInside, writeRuns } from "./stand-in";
import { cellsOf, timeCommand } from "./time-command";

/** `install llamaindex` from loopback, against `score` on each of the same runs in turn. */
export async function benchInstall(): Promise<void> {
  const list = join(SHARED_DATA, "reported", "documents.csv");
  if (!existsSync(list))
    return console.log(`The install benchmark is skipped: it needs the ids and tags in ${list}.`);
  const rows = parse<{ document: string; tags: string }>(readFileSync(list), { columns: true });
  const ledgers = ledgersFor(
    rows.map(({ document, tags }) => ({ id: document, tags: tags.split(",") })),
  );

  const { env, folder, remove } = await newDatabase({ embedded: true });
  const root = join(folder, "hosts");
  const dataset = join(root, "llamaindex", "ExtractBench");
  const outputs = join(root, "llamaindex", "ExtractBench-results");
  writeDataset(dataset, ledgers);
  const runs = writeRuns(outputs, ledgers, numberSetting("BENCH_RUNS", 51));
  const table = ["Provider,Pipeline,Overall", ...runs.map((name) => `${name},${name},90`)];
  writeInside(root, "run-llama/ExtractBench/leaderboard.csv", table.join("\n"));
  const hosts = await startHosts(root);
  try {
    const scored = { seconds: 0, cpuSeconds: 0 };
    for (const name of runs) {
      const timing = await timeCommand(
        {},
        "score",
        dataset,
        join(outputs, "results", name),
        "--json",
      );
      scored.seconds += timing.seconds;
      scored.cpuSeconds += timing.cpuSeconds;
    }
    const installed = await timeCommand({ ...env, ...hosts.env }, "install", "llamaindex");
    const size = `${runs.length} runs, ${ledgers.length} documents, ${count(countValues(ledgers))} values`;
    printHeader(size, "Time", "CPU time");
    printRow("`score`, each in turn", ...cellsOf(scored));
    printRow("`install`", ...cellsOf(installed));
    printRow(
      "Ratio",
      (installed.seconds / scored.seconds).toFixed(2),
      (installed.cpuSeconds / scored.cpuSeconds).toFixed(2),
    );
  } finally {
    await hosts.close();
    await remove();
  }
}
