import { findAccount, OPERATOR, type Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import type { Handler, JobContext } from "../jobs/handler";
import { startNow } from "../jobs/queue";
import { log } from "../runtime/log";
import { db, newId, type Transaction } from "../store/client";
import type { Change } from "../store/generated/client";
import { restoreFiles } from "../store/kept-files";
import { changePrefix } from "../store/keys";
import { keepCheck } from "../truth/checking";
import { applyPlan } from "./apply";
import { benchmarkStamp } from "./basis";
import { findChanged } from "./permissions";
import { planChange } from "./plan";
import { queueChange } from "./propose";
import { checkRoomFor } from "./room";
import { keepPlan, keptPlan, previewFormat, requestFormat, stampOfPreview } from "./stored";
import { tidy } from "./tidy";
import type { ChangeRequest, Plan } from "./types";

const THE_SITE: Viewer = { ...OPERATOR, account: { ...OPERATOR.account!, name: "the site" } };

async function actorOf({ byId, kind }: Change): Promise<Viewer> {
  if (!byId) return kind === "comparison" ? THE_SITE : OPERATOR;
  const account = await findAccount({ id: byId });
  if (!account) throw new UserError("forbidden", "The account that asked for this is suspended.");
  return { account, address: "" };
}

async function plan(change: Change, request: ChangeRequest, actor: Viewer, { step }: JobContext) {
  const { id, slug, automatic } = change;
  const stamp = await benchmarkStamp(slug);
  const files = (scratch: string) => restoreFiles(change, scratch, changePrefix(id));
  try {
    return await planChange({
      id,
      slug,
      request,
      by: actor.account!,
      isShown: !automatic,
      files,
      step,
    });
  } catch (error) {
    // Another change may have taken away what this one was reading.
    if (stamp !== (await benchmarkStamp(slug))) return undefined;
    throw error;
  }
}

/** Returns false if the plan no longer holds. */
async function apply(change: Change, request: ChangeRequest, actor: Viewer, planned: Plan) {
  const { id, slug, updatedAt } = change;
  const name = request.kind === "documents" ? request.name : undefined;
  const benchmark = { ...planned.benchmark, slug, ...(name && { name }) };
  async function finish(tx: Transaction) {
    // What it brought and showed is in the benchmark now, and must go when that does.
    const { count } = await tx.change.updateMany({
      where: { id, updatedAt },
      data: {
        status: "applied",
        benchmarkId: benchmark.id,
        request: requestFormat.pack({ kind: request.kind } as ChangeRequest),
        files: [],
        preview: null,
        updatedAt: new Date(),
      },
    });
    if (!count) throw new UserError("conflict", "The change was discarded.");
    await tx.chunk.deleteMany({ where: { changeId: id } });
  }
  const isApplied = (await applyPlan(actor, { ...planned, benchmark }, finish)) !== undefined;
  if (isApplied) await tidy(benchmark.id);
  return isApplied;
}

async function show({ id, status, updatedAt }: Change, planned: Plan): Promise<void> {
  await keepPlan(id, planned);
  await db().change.updateMany({
    where: { id, updatedAt },
    data: {
      status: "planned",
      preview: previewFormat.pack(planned.preview),
      replanned: status === "applying" || undefined,
      updatedAt: new Date(),
    },
  });
}

/**
 * Plans a change, or applies one that was accepted. After a conflict it is planned again, and then
 * applied if it still does just what was accepted. If not, it is shown again.
 */
async function carryOut(change: Change, context: JobContext): Promise<void> {
  const { id } = change;
  const request = requestFormat.unpack(change.request);
  const actor = await actorOf(change);
  await findChanged(actor, change.slug, request);

  const accepted = change.status === "applying" ? previewFormat.unpack(change.preview!) : undefined;
  const kept = accepted && (await keptPlan(id, accepted));
  context.step("Saving");
  if (kept && (await apply(change, request, actor, kept))) return;
  for (;;) {
    context.signal.throwIfAborted();
    const planned = await plan(change, request, actor, context);
    if (!planned) continue;
    await checkRoomFor(planned, id);
    const isAsAccepted = accepted && stampOfPreview(accepted) === stampOfPreview(planned.preview);
    if (!change.automatic && !isAsAccepted) return show(change, planned);
    context.step("Saving");
    if (await apply(change, request, actor, planned)) return;
  }
}

export const changeJob: Handler<{ id: string }> = {
  async run({ id }, context) {
    const change = await db().change.findFirst({
      where: { id, status: { in: ["planning", "applying"] } },
    });
    if (!change) return;
    await carryOut(change, context).catch(async (error: unknown) => {
      // One that has been discarded can store nothing more, which is no fault.
      if (await db().change.count({ where: { id } })) throw error;
    });
  },

  async failed({ id }, error) {
    const open = { id, status: { in: ["planning" as const, "applying" as const] } };
    const change = await db().change.findFirst({ where: open });
    if (!change) return;
    await db().change.updateMany({
      where: open,
      data: { status: "failed", error, updatedAt: new Date() },
    });
    // A program sends its files again, and must not be left paying for these.
    if (change.automatic) await db().chunk.deleteMany({ where: { changeId: id } });
    if (change.benchmarkId) await tidy(change.benchmarkId);
  },
};

export const FOLLOW_RUNS_MS = 500;

/** Has the systems compared again on each benchmark whose runs or reviewers have changed. */
export async function followRuns(): Promise<void> {
  for (const { check, ...benchmark } of await db().benchmark.findMany({
    where: { needsComparing: true },
    include: { check: { select: { turn: true } } },
  })) {
    const { id: benchmarkId, slug, ownerId } = benchmark;
    // The comparison makes the draws' answers final, so those that no longer count go first.
    if (check)
      await keepCheck(benchmark, ownerId!).catch((err: unknown) =>
        log.error({ err, benchmarkId }, "a check could not be kept"),
      );
    const id = newId();
    await db().$transaction(async (tx) => {
      const { count } = await tx.benchmark.updateMany({
        where: { id: benchmarkId, needsComparing: true },
        data: { needsComparing: false },
      });
      if (!count) return;
      // This one takes the place of the site's earlier ones, even of one that is under way.
      const earlier = await tx.change.findMany({
        where: { benchmarkId, kind: "comparison", byId: null },
        select: { id: true },
      });
      const where = { id: { in: earlier.map((each) => each.id) } };
      await tx.change.deleteMany({ where });
      await tx.job.deleteMany({ where });
      const request = requestFormat.pack({ kind: "comparison" });
      await tx.change.create({
        data: { id, benchmarkId, slug, kind: "comparison", request, automatic: true },
      });
      await queueChange(tx, id, ownerId);
    });
    startNow(id);
  }
}
