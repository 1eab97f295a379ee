import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newDatabase } from "../../lib/testing/database";
import { cli, startSite } from "../../lib/testing/site";
import { pageMilliseconds, printHeader, printRow, quantile, secondsOf } from "./measure";
import { timeScore } from "./scorer";
import { writeWorkload } from "./workloads";

const UPLOADS = 3;
const PAUSE_MS = 50;

/** Loads a page again and again until the work has ended. */
async function timesDuring(url: string, work: Promise<unknown>): Promise<number[]> {
  let working = true;
  const ended = work.finally(() => (working = false));
  const times: number[] = [];
  for (; working; await sleep(PAUSE_MS)) times.push(await pageMilliseconds(url));
  await ended;
  return times;
}

/** The `suite` workload through a site on the embedded database. */
export async function benchUpload(): Promise<void> {
  const { env, folder, remove } = await newDatabase({ embedded: true });
  writeWorkload("suite", folder);
  const site = await startSite(env);
  try {
    await cli(env, "import", join(folder, "benchmark"), "--slug", "suite");
    const token = await cli(env, "token", "--email", "bench@example.com", "--admin");
    const target = ["--url", site.url, "--benchmark", "suite", "--publish"];
    const submit = (system: string) =>
      cli(
        { EXTRACTBENCH_TOKEN: token },
        "submit",
        join(folder, "predictions.jsonl"),
        ...target,
        "--system",
        system,
      );
    const uploads: number[] = [];
    for (let run = 0; run < UPLOADS; run++)
      uploads.push(await secondsOf(() => submit(`Run ${run}`)));

    const board = `${site.url}/benchmarks/suite`;
    await timesDuring(board, sleep(3000));
    const idle = quantile(await timesDuring(board, sleep(8000)), 0.95);
    const busy: number[] = [];
    for (let run = 0; run < UPLOADS; run++)
      busy.push(...(await timesDuring(board, submit(`Run ${run} again`))));

    const alone = timeScore(folder).seconds;
    const through = quantile(uploads, 0.5);
    const loaded = quantile(busy, 0.95);
    printHeader("The `suite` workload through the site", "Without", "With", "Ratio");
    printRow(
      "`score`, against upload to ranked",
      `${alone.toFixed(1)} s`,
      `${through.toFixed(1)} s`,
      (through / alone).toFixed(1),
    );
    printRow(
      "The board's p95, idle and while scoring",
      `${idle.toFixed(0)} ms`,
      `${loaded.toFixed(0)} ms`,
      (loaded / idle).toFixed(1),
    );
  } finally {
    await site.stop();
    await remove();
  }
}
