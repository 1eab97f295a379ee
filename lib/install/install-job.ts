// An install fetches an official board's data set and table, and then queues a job for each system.
import { requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import { findAccount, OPERATOR, type Viewer } from "../accounts/viewer";
import { NeedsConsent } from "../changes/kinds/import";
import { makeChange } from "../changes/make";
import type { ImportRequest } from "../changes/types";
import type { PublicBoard } from "../benchmarks/published/boards";
import { readReportedTable } from "../benchmarks/reported";
import { isUserError, UserError } from "../errors";
import { toStorable } from "../formats/parsing/text";
import type { Handler, JobContext } from "../jobs/handler";
import { enqueue, hasEnded, startNow } from "../jobs/queue";
import { creditOf, parseSource, type Listing } from "../sources/source";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { readNote, writeNote } from "../store/notes";
import {
  downloadFor,
  queueOutputs,
  removeDownloadsIfDone,
  stampOfFiles,
  stoppable,
} from "./outputs/job";
import { planInstall, requireOfficial, type Plan } from "./plan";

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
    /** The admin who asked for it. */
    by?: string;
    /** It only finds out what there is to download, and leaves that as `offer`. */
    sizes?: boolean;
    offer?: Plan;
  };

type Sizing = { slug: string; sizes: true };

export const installJobId = (slug: string) => `install-${slug}`;

/** Returns the job's id. One that is under way, or was killed, is left to go on. */
export async function startInstall(viewer: Viewer, plan: Plan | Sizing, consent: Consent = {}) {
  const by = requireAdmin(viewer).id;
  const id = installJobId(plan.slug);
  await db().$transaction(async (tx) => {
    if (!hasEnded(await tx.job.findUnique({ where: { id } }))) return;
    // The sweep goes by a job's age, so an earlier install's row must not be used again.
    await tx.job.deleteMany({ where: { id } });
    await enqueue(tx, id, "install", { ...plan, ...consent, by });
    if (!("sizes" in plan)) await audit(viewer, "start install", plan.slug, tx);
  });
  return id;
}

/** Finds out in the background what an install would download, for the admin to agree to. */
export async function offerInstall(viewer: Viewer, slug: string): Promise<void> {
  requireAdmin(viewer);
  startNow(await startInstall(viewer, { slug: requireOfficial(slug).slug, sizes: true }));
}

/** Stops an install and its systems' downloads. What it has installed stays. */
export async function cancelInstall(viewer: Viewer, slug: string): Promise<void> {
  requireAdmin(viewer);
  const payload = { path: ["slug"], equals: requireOfficial(slug).slug };
  const isOpen = { status: { in: ["queued" as const, "running" as const] } };
  const where = { payload, OR: [{ kind: "install" }, { kind: "outputs", ...isOpen }] };
  const stopped = await db().job.count({ where: { ...where, ...isOpen } });
  await db().job.deleteMany({ where });
  if (stopped) await audit(viewer, "cancel install", slug);
}

/** Carries out an install that was offered, or that stopped to ask, if the board is as it was. */
export async function confirmInstall(viewer: Viewer, slug: string): Promise<void> {
  requireAdmin(viewer);
  const job = await db().job.findUnique({ where: { id: installJobId(slug) } });
  const { asksAbout, offer, ...plan } = (job?.payload ?? {}) as InstallPayload;
  if (!asksAbout && !offer)
    throw new UserError("conflict", "This install is not waiting for an answer.");
  startNow(await startInstall(viewer, offer ?? plan, { replaces: asksAbout }));
}

const datasetKey = (benchmarkId: string) => `installed data set ${benchmarkId}`;

/** A board's newest imported version, and whether an install made it from files with this stamp. */
export async function installedDataset(slug: string, stamp: string) {
  const existing = await db().benchmark.findUnique({ where: { slug } });
  const installed = existing && (await readNote(datasetKey(existing.id)));
  const newest = await db().version.findFirst({
    where: { benchmark: { slug }, note: { startsWith: "Imported from" } },
    select: { id: true, note: true },
    orderBy: { number: "desc" },
  });
  // Reviews since then are kept. Another import since then may have brought other documents.
  return { existing, newest, isInstalled: installed === `${stamp} ${newest?.id}` };
}

export function officialImport(
  board: PublicBoard,
  existing: Benchmark | null,
  dataset: Listing,
  { replace = false, replaces, discardReviews }: Consent = {},
): ImportRequest {
  const name = existing?.edited.includes("name") ? undefined : board.name;
  const options = { name, hidden: false, membersOnly: false, replace, discardReviews };
  const note = `Imported from ${creditOf(dataset)}`;
  return { kind: "import", options, note, replaces, isOfficial: true };
}

async function installDataset(
  actor: Viewer,
  board: PublicBoard,
  payload: InstallPayload,
  context: JobContext,
) {
  const { step } = context;
  const { slug, dataset, replace } = payload;
  const stamp = stampOfFiles(dataset);
  const { existing, newest, isInstalled } = await installedDataset(slug, stamp);
  if (isInstalled && !replace) return;

  const files = await downloadFor(slug, dataset, stoppable(context, "Downloading the data set"));
  const request = officialImport(board, existing, dataset, payload);
  const change = await makeChange(actor, slug, request, { files, step });
  const { benchmarkId, number, version: made } = change;
  await db().benchmark.updateMany({
    where: { id: benchmarkId, description: "" },
    data: { description: board.description },
  });
  const version = !made
    ? newest
    : await db().version.findFirst({ where: { benchmarkId, number }, select: { id: true } });
  await writeNote(datasetKey(benchmarkId), `${stamp} ${version?.id}`);
}

/** Its authors' current table, if the board has one that can be fetched. */
export async function fetchTable({ table }: PublicBoard) {
  if (!table) return undefined;
  const { readRepositoryFile } = await import("../sources/github");
  const { commit, bytes } = await readRepositoryFile(parseSource(table.source), table.path);
  return readReportedTable(bytes, table.path, creditOf({ source: table.source, commit }));
}

async function installTable(actor: Viewer, board: PublicBoard, { signal }: JobContext) {
  const table = await fetchTable(board);
  signal.throwIfAborted();
  if (table) await makeChange(actor, board.slug, { kind: "table", table });
}

export const installJob: Handler<InstallPayload> = {
  async run(payload, context) {
    const { slug, outputs } = payload;
    const board = requireOfficial(slug);
    const note = (facts: Partial<InstallPayload>) =>
      db().job.updateMany({
        where: { id: context.id },
        data: { payload: { ...payload, ...facts } },
      });

    if (payload.sizes) {
      context.step("Finding out its size");
      return void (await note({ offer: await planInstall(OPERATOR, slug) }));
    }
    const account = payload.by ? await findAccount({ id: payload.by }) : null;
    const actor = account ? { account, address: "" } : OPERATOR;

    await installDataset(actor, board, payload, context).catch(async (error: unknown) => {
      if (error instanceof NeedsConsent) await note({ asksAbout: error.versionId });
      throw error;
    });
    context.step("Reading the table");
    // The board has a table already, so the rest is worth doing without a newer one.
    await installTable(actor, board, context).catch(async (error: unknown) => {
      if (!isUserError(error)) throw error;
      await note({ tableProblem: toStorable(error.message) });
    });
    context.signal.throwIfAborted();
    if (outputs) await queueOutputs(slug, outputs);
    await removeDownloadsIfDone(slug, context.id);
  },
};
