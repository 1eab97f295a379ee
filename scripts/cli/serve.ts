import { existsSync } from "node:fs";
import { sessionSecret } from "../../lib/accounts/secrets";
import { firstAdminLink } from "../../lib/accounts/tickets";
import { followScorerVersion } from "../../lib/changes/scoring";
import { STARTER } from "../../lib/benchmarks/published/boards";
import { UserError } from "../../lib/errors";
import { seedBoards } from "../../lib/install/seed";
import { queueStarter } from "../../lib/install/starter";
import { packagePath } from "../../lib/runtime/package-root";
import { openServices } from "../../lib/server/services";
import { stopGracefully } from "../../lib/server/signals";
import { SWEEP_MS, sweepScratch } from "../../lib/server/sweep";
import { listen } from "../../lib/server/web";
import { startWorker } from "../../lib/server/worker";
import { setting, switchSetting } from "../../lib/runtime/settings";
import { db } from "../../lib/store/client";
import { siteUrl } from "../../lib/runtime/site-url";
import { dataFolder } from "../../lib/store/data-folder";
import { print, printError, readArguments } from "./command";
import { awaitScorings, followJob } from "./jobs";

/** A site without a worker leaves the job to the workers, and does not wait for it. */
async function makeStarter(wait: boolean): Promise<void> {
  if (!switchSetting("EXTRACTBENCH_STARTER", true)) return;
  const isQueued = await queueStarter();
  if (!wait) return;
  const job = isQueued ? await followJob(STARTER) : undefined;
  if (job?.status === "failed")
    return printError(`The starter benchmark could not be made: ${job.error}`);
  if (job) await awaitScorings({ benchmark: { slug: STARTER } });
  if (await db().benchmark.count({ where: { slug: STARTER } }))
    print(`The starter benchmark is at ${siteUrl(`/benchmarks/${STARTER}`)}`);
}

export async function run(args: string[]): Promise<void> {
  const { values } = readArguments(args, [], {
    dev: { type: "boolean", default: false },
    "no-worker": { type: "boolean", default: false },
  });
  if (!values.dev && !existsSync(packagePath(".next", "BUILD_ID")))
    throw new UserError("conflict", "The site is not built. Run `npm run build`, or `npm start`.");
  Object.assign(process.env, {
    NODE_ENV: values.dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });

  const closeServices = await openServices("site");
  const web = await listen();
  const stopWorker = values["no-worker"] ? undefined : startWorker();
  // Uploads pass through this machine's scratch folder, which a worker elsewhere cannot sweep.
  if (!stopWorker) setInterval(() => sweepScratch().catch(() => undefined), SWEEP_MS);
  const isStopping = stopGracefully([
    () => Promise.all([web.close(), stopWorker?.()]),
    closeServices,
  ]);

  try {
    process.env.NEXTAUTH_URL = setting("NEXTAUTH_URL") ?? siteUrl();
    process.env.NEXTAUTH_SECRET = setting("NEXTAUTH_SECRET") ?? (await sessionSecret());
    await seedBoards();
    await followScorerVersion();
    const link = await firstAdminLink();
    await web.open(values.dev);

    print(`The leaderboard is at ${siteUrl()}`);
    if (!setting("DATABASE_URL")) print(`Its data is in ${dataFolder()}`);
    if (link) print(`It has no admin yet. This link makes one, once: ${link}`);
    await makeStarter(!!stopWorker);
  } catch (error) {
    // A signal during the start closes the database under these steps.
    if (!isStopping()) throw error;
  }
}
