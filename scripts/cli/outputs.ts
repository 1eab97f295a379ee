// Follows published outputs until they are ranked, for `install` and `import --runs`.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import pMap from "p-map";
import { OPERATOR } from "../../lib/accounts/viewer";
import { plural } from "../../lib/display";
import { isUserError, messageOf } from "../../lib/errors";
import { listPath } from "../../lib/formats/disk/files";
import { addOutputs } from "../../lib/install/outputs/add";
import { isLog, RESULTS, SUMMARY, type RemoteOutputs } from "../../lib/install/outputs/folders";
import { titlesIn } from "../../lib/install/outputs/identity";
import {
  outputsJobId,
  removeDownloadsIfDone,
  type OutputsPayload,
} from "../../lib/install/outputs/job";
import {
  findGaps,
  finePoints,
  outcomeOfJob,
  outcomeOfRun,
  type Outcome,
} from "../../lib/install/outputs/outcome";
import { awaitJob } from "../../lib/jobs/queue";
import { scorerCount } from "../../lib/workers/pool";
import { print, printError } from "./command";
import { unfinishedScorings } from "./jobs";

async function awaitRun(submissionId = ""): Promise<void> {
  for (const { id } of await unfinishedScorings({ submissionId })) await awaitJob(id);
}

function followEach<T>(systems: T[], follow: (system: T) => Promise<Outcome>): Promise<Outcome[]> {
  printError(`Reading and scoring ${plural(systems.length, "system")}…`);
  let done = 0;
  async function followOne(system: T) {
    const outcome = await follow(system);
    done++;
    printError(`  ${done} of ${systems.length}: ${outcome.name} ${outcome.status}`);
    return outcome;
  }
  return pMap(systems, followOne, { concurrency: scorerCount() });
}

export async function followRemote(slug: string, { systems }: RemoteOutputs): Promise<Outcome[]> {
  const outcomes = await followEach(systems, async (system) => {
    const job = (await awaitJob(outputsJobId(slug, system)))!;
    await awaitRun((job.payload as OutputsPayload).runId);
    return outcomeOfJob(job);
  });
  await removeDownloadsIfDone(slug, "");
  return outcomes;
}

/** No other machine can see the files, so they are read here. Any machine may score them. */
export async function addLocal(
  slug: string,
  { root, folders }: { root: string; folders: string[] },
  givenCredit: string | undefined,
): Promise<Outcome[]> {
  const path = resolve(root);
  const credit = givenCredit ?? basename(basename(path) === RESULTS ? dirname(path) : path);
  const summary = join(root, SUMMARY);
  const titles = titlesIn(existsSync(summary) ? (await listPath(summary))[0] : undefined);
  return followEach(folders, async (folder) => {
    const title = titles.get(folder);
    const fetch = async () =>
      (await listPath(join(root, folder))).filter(({ name }) => !isLog(name));
    try {
      const runId = await addOutputs({ slug, folder, title, credit, fetch });
      await awaitRun(runId);
      return await outcomeOfRun(folder, runId);
    } catch (error) {
      const isAboutFiles = isUserError(error) || (error instanceof Error && "path" in error);
      if (!isAboutFiles) throw error;
      return { name: title ?? folder, status: "failed", error: messageOf(error) };
    }
  });
}

export async function printGaps(slug: string): Promise<void> {
  const gaps = await findGaps(OPERATOR, slug);
  if (gaps.length) print("These differ from their reported figure by more than 0.2 points:");
  for (const { system, scored, reported } of gaps)
    print(`  ${system}: ${finePoints(scored)} here, ${finePoints(reported)} reported`);
}

/** A system that failed makes the command's status 1. */
export function printOutcomes(outcomes: Outcome[]): void {
  const hasRepeats = new Set(outcomes.map(({ name }) => name)).size < outcomes.length;
  const failed = outcomes.filter(({ status }) => status !== "scored");
  print(
    `${outcomes.length - failed.length} of ${plural(outcomes.length, hasRepeats ? "run" : "system")} scored.`,
  );
  for (const { name, error } of failed) print(`  ${name} failed: ${error}`);
  if (failed.length) process.exitCode = 1;
}
