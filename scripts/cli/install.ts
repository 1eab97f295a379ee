import { OPERATOR } from "../../lib/accounts/viewer";
import { plural } from "../../lib/display";
import { isUserError, UserError } from "../../lib/errors";
import { startInstall, type Consent, type InstallPayload } from "../../lib/install/install-job";
import {
  describePlan,
  INSTALLABLE,
  planInstall,
  requireOfficial,
  type Plan,
} from "../../lib/install/plan";
import { seedBoards } from "../../lib/install/seed";
import { db } from "../../lib/store/client";
import { print, printError, readArguments } from "./command";
import { awaitScorings, followJob, withWorker } from "./jobs";
import { followRemote, printGaps, printOutcomes } from "./outputs";

async function install(plan: Plan, consent: Consent): Promise<void> {
  const { slug } = plan;
  const job = (await followJob(await startInstall(OPERATOR, plan, consent)))!;
  if (job.status === "failed") throw new UserError("conflict", job.error!);
  // A job that was killed goes on with its own plan.
  const { outputs, tableProblem } = job.payload as InstallPayload;
  const benchmark = { slug };
  await awaitScorings({ benchmark, status: "pending" });
  const documents = await db().document.count({
    where: { benchmark, until: null },
  });
  const reported = await db().reportedResult.count({ where: { benchmark, selfReported: false } });
  print(`${slug}: ${plural(documents, "document")} and ${plural(reported, "reported result")}.`);
  if (tableProblem) {
    print(`The table was not refreshed, so the earlier one stays. ${tableProblem}`);
    process.exitCode = 1;
  }
  if (outputs) printOutcomes(await followRemote(slug, outputs));
  await printGaps(slug);
}

/** One board's failure does not stop the others. */
function reportFailure(slug: string, error: unknown): void {
  if (!isUserError(error)) throw error;
  printError(`${slug} was not installed. ${error.message}`);
  process.exitCode = 1;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["NAME..."], {
    "dry-run": { type: "boolean" },
    replace: { type: "boolean" },
    "discard-reviews": { type: "boolean" },
  });
  const boards = new Set(
    positionals.flatMap((name) => (name === "all" ? INSTALLABLE : requireOfficial(name))),
  );
  const plans: Plan[] = [];
  for (const { slug } of boards) {
    try {
      const plan = await planInstall(OPERATOR, slug);
      print(describePlan(plan));
      plans.push(plan);
    } catch (error) {
      reportFailure(slug, error);
    }
  }
  if (values["dry-run"] || !plans.length) return;

  const consent = { replace: values.replace, discardReviews: values["discard-reviews"] };
  await withWorker(async () => {
    await seedBoards();
    for (const plan of plans)
      await install(plan, consent).catch((error: unknown) => reportFailure(plan.slug, error));
  });
}
