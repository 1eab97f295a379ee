import { join } from "node:path";
import { count } from "../../lib/display";
import { numberSetting } from "../../lib/runtime/settings";
import { newDatabase } from "../../lib/testing/database";
import { printHeader, printRow } from "./measure";
import { countValues, ledgersFor, writeDataset, writeRuns } from "./stand-in";
import { cellsOf, timeCommand } from "./time-command";

const SPLITS = { short: 252, medium: 98, long: 20 };

/**
 * What one corrected cell costs a full board. Each command's time includes opening the database.
 */
export async function benchVersion(): Promise<void> {
  const ledgers = ledgersFor(
    Object.entries(SPLITS).flatMap(([split, length]) =>
      Array.from({ length }, (_, at) => ({
        id: `${split}/ledger-${at}`,
        tags: [`length:${split}`],
      })),
    ),
  );
  const { env, folder, remove } = await newDatabase({ embedded: true });
  const dataset = join(folder, "dataset");
  const outputs = join(folder, "outputs");
  const timeImport = (...flags: string[]) =>
    timeCommand(env, "import", dataset, "--slug", "ledgers", ...flags);
  try {
    writeDataset(dataset, ledgers);
    const runs = writeRuns(outputs, ledgers, numberSetting("BENCH_RUNS", 30));
    const size = `${runs.length} runs, ${ledgers.length} documents, ${count(countValues(ledgers))} values`;
    printHeader(size, "Time", "CPU time");
    printRow("`import`, scoring every run", ...cellsOf(await timeImport("--runs", outputs)));
    const unchanged = await timeImport();
    printRow("`import`, with nothing changed", ...cellsOf(unchanged));

    ledgers.find(({ id }) => id.startsWith("medium/"))!.rows[0]!.amount += 1;
    writeDataset(dataset, ledgers);
    const corrected = await timeImport();
    printRow("`import`, with one corrected cell", ...cellsOf(corrected));
    printRow(
      "The correction alone",
      ...cellsOf({
        seconds: corrected.seconds - unchanged.seconds,
        cpuSeconds: corrected.cpuSeconds - unchanged.cpuSeconds,
      }),
    );
  } finally {
    await remove();
  }
}
