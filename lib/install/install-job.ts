// An install fetches an official board's data set and table, and then queues a job for each system.
import { requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import { OPERATOR, type Viewer } from "../accounts/viewer";
import { importBenchmark } from "../benchmarks/import";
import type { PublicBoard } from "../benchmarks/published/boards";
import { NeedsConsent } from "../benchmarks/replacement";
import { readReportedTable, refreshReported } from "../benchmarks/reported";
import { isUserError, UserError } from "../errors";
import { toStorable } from "../formats/text";
import type { Handler, JobContext } from "../jobs/handler";
import { enqueue, hasEnded } from "../jobs/queue";
import { creditOf, parseSource } from "../sources/source";
import { db } from "../store/client";
import { downloadFor, queueOutputs, removeDownloadsIfDone, stampOfFiles } from "./outputs/job";
import { requireOfficial, type Plan } from "./plan";

export type Consent = {
  replace?: boolean;
  discardReviews?: boolean;
  /** The version whose replacement was agreed to. */
  replaces?: string;
};

export type InstallPayload = Plan &
  Consent & {
    /** The version that it would replace, if it stopped to ask. */
    asksAbout?: string;
    /** Why the table could not be refreshed. */
    tableProblem?: string;
  };

export const installJobId = (slug: string) => `install-${slug}`;

/** Returns the job's id. One that is under way, or was killed, is left to go on. */
export async function startInstall(viewer: Viewer, plan: Plan, consent: Consent = {}) {
  requireAdmin(viewer);
  const id = installJobId(plan.slug);
  await db().$transaction(async (tx) => {
    if (!hasEnded(await tx.job.findUnique({ where: { id } }))) return;
    // The sweep goes by a job's age, so an earlier install's row must not be used again.
    await tx.job.deleteMany({ where: { id } });
    await enqueue(tx, id, "install", { ...plan, ...consent });
    await audit(viewer, "start install", plan.slug, tx);
  });
  return id;
}

/** Carries out an install that stopped to ask, if the board is still as it was then. */
export async function confirmInstall(viewer: Viewer, slug: string): Promise<void> {
  requireAdmin(viewer);
  const job = await db().job.findUnique({ where: { id: installJobId(slug) } });
  const { asksAbout, ...plan } = (job?.payload ?? {}) as InstallPayload;
  if (!asksAbout) throw new UserError("conflict", "This install is not waiting for an answer.");
  await startInstall(viewer, plan, { replaces: asksAbout });
}

const datasetKey = (benchmarkId: string) => `installed data set ${benchmarkId}`;

async function installDataset(board: PublicBoard, payload: InstallPayload, { step }: JobContext) {
  const { slug, dataset, replace = false, replaces, discardReviews } = payload;
  const stamp = stampOfFiles(dataset);
  const existing = await db().benchmark.findUnique({ where: { slug } });
  const installed =
    existing && (await db().setting.findUnique({ where: { key: datasetKey(existing.id) } }));
  const newest = await db().version.findFirst({
    where: { benchmark: { slug }, note: { startsWith: "Imported from" } },
    select: { id: true },
    orderBy: { number: "desc" },
  });
  // Reviews since then are kept. Another import since then may have brought other documents.
  if (!replace && installed?.value === `${stamp} ${newest?.id}`) return;

  const files = await downloadFor(slug, dataset, step("Downloading the data set"));
  const { benchmarkId, number, unchanged } = await importBenchmark(
    OPERATOR,
    {
      slug,
      name: existing?.edited.includes("name") ? undefined : board.name,
      hidden: false,
      membersOnly: false,
      replace,
      replaces,
      discardReviews,
      files,
      note: `Imported from ${creditOf(dataset)}`,
    },
    step,
  );
  await db().benchmark.updateMany({
    where: { id: benchmarkId, description: "" },
    data: { description: board.description },
  });
  const version = unchanged
    ? newest
    : await db().version.findFirst({ where: { benchmarkId, number }, select: { id: true } });
  const setting = { key: datasetKey(benchmarkId), value: `${stamp} ${version?.id}` };
  await db().setting.upsert({ where: { key: setting.key }, create: setting, update: setting });
}

async function installTable({ slug, table }: PublicBoard): Promise<void> {
  if (!table) return;
  const { readRepositoryFile } = await import("../sources/github");
  const { commit, bytes } = await readRepositoryFile(parseSource(table.source), table.path);
  const credit = creditOf({ source: table.source, commit });
  await refreshReported(OPERATOR, slug, readReportedTable(bytes, table.path, credit));
}

export const installJob: Handler<InstallPayload> = {
  async run(payload, context) {
    const { slug, outputs } = payload;
    const board = requireOfficial(slug);
    const note = (facts: Partial<InstallPayload>) =>
      db().job.update({ where: { id: context.id }, data: { payload: { ...payload, ...facts } } });

    await installDataset(board, payload, context).catch(async (error: unknown) => {
      if (error instanceof NeedsConsent) await note({ asksAbout: error.versionId });
      throw error;
    });
    context.step("Reading the table");
    // The board has a table already, so the rest is worth doing without a newer one.
    await installTable(board).catch(async (error: unknown) => {
      if (!isUserError(error)) throw error;
      await note({ tableProblem: toStorable(error.message) });
    });
    if (outputs) await queueOutputs(slug, outputs);
    await removeDownloadsIfDone(slug, context.id);
  },
};
