import { findSubmission, requireAccount, visibleBenchmarks } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { cacheOf } from "../runtime/cache";
import { KEY_REFUSED } from "../extractors/faults";
import type { Receipt } from "../extractors/run/receipt";
import { markFleeting } from "../runtime/fleeting";
import { systemKeyOf } from "../formats/names/system-names";
import { db } from "../store/client";
import type { Benchmark, Prisma } from "../store/generated/client";
import { lookUpRun, runsOf } from "./permission";
import { runTask } from "./run-task";
import { receiptFormat, setupFormat } from "./setup";
import type { layOutAnswers } from "./tasks/side-by-side";

const MAX_LISTED = 200;
const FAILURES_SHOWN = 3;

/** Newest first. A run's progress has no stamp, so no page that shows it is kept. */
async function describeRuns(where: Prisma.PaidRunWhereInput) {
  markFleeting();
  const rows = await db().paidRun.findMany({
    where,
    include: {
      order: { select: { maxCost: true } },
      benchmark: { select: { slug: true, name: true } },
      answers: {
        where: { error: { not: null } },
        select: { document: true, error: true },
        orderBy: { document: "asc" },
        take: FAILURES_SHOWN,
      },
    },
    omit: { receipt: true },
    orderBy: [{ startedAt: "desc" }, { createdAt: "desc" }],
    take: MAX_LISTED,
  });
  const orderIds = rows.flatMap(({ state, orderId }) => (state === "running" && orderId) || []);
  const queued = await db().job.findMany({ where: { id: { in: orderIds }, status: "queued" } });
  return rows.map(({ setup, order, answers, spentUsd, reservedUsd, ...run }) => ({
    ...run,
    setup: setupFormat.unpack(setup),
    failures: answers.map(({ document, error }) => `${document}: ${error}`),
    isKeyRefused: !!run.note?.startsWith(KEY_REFUSED),
    maxCost: order?.maxCost ?? null,
    spentUsd: Math.max(0, spentUsd - reservedUsd),
    reservedUsd,
    isWaiting: run.state === "running" && queued.some(({ id }) => id === run.orderId),
  }));
}

export type RunView = Awaited<ReturnType<typeof describeRuns>>[number];

/** Each system's newest run on these benchmarks, and any other that is still running. */
export async function listRuns(viewer: Viewer, benchmarks: Benchmark[]): Promise<RunView[]> {
  if (!viewer.account || !benchmarks.length) return [];
  const runs = await describeRuns({ OR: benchmarks.map((each) => runsOf(viewer, each)) });
  const seen = new Set<string>();
  return runs.filter(({ benchmarkId, setup, state }) => {
    const system = `${benchmarkId} ${systemKeyOf(setup.system)}`;
    const isNewest = !seen.has(system);
    seen.add(system);
    return isNewest || state === "running";
  });
}

/** The viewer's runs that have not become submissions, on any benchmark that they still see. */
export function listUnfinished(viewer: Viewer): Promise<RunView[]> {
  const { id: byId } = requireAccount(viewer);
  return describeRuns({ byId, state: { not: "done" }, benchmark: visibleBenchmarks(viewer) });
}

export async function readRun(viewer: Viewer, id: string): Promise<RunView | undefined> {
  return (await lookUpRun(viewer, id)) ? (await describeRuns({ id }))[0] : undefined;
}

/** The viewer's run of this id, while it has not become its submission. */
export async function readUnsubmitted(viewer: Viewer, id: string): Promise<RunView | undefined> {
  const run = await lookUpRun(viewer, id);
  if (!run || run.state === "done") return undefined;
  const [view] = await describeRuns({ id, state: { not: "done" } });
  return view;
}

const cachedTrials = cacheOf<ReturnType<typeof layOutAnswers>>("trials", 20);

/** The answers to the document that was tried last, side by side. */
export async function readTrial(runs: RunView[]) {
  const document = runs.find(({ trial }) => trial !== null)?.trial;
  if (!document) return undefined;
  const tried = runs.filter(({ trial, state }) => trial === document && state === "tried");
  const answers = await db().paidAnswer.findMany({
    where: { runId: { in: tried.map(({ id }) => id) }, document, line: { not: null } },
    orderBy: { run: { createdAt: "asc" } },
  });
  if (!answers.length) return undefined;
  const answering = answers.map(({ runId }) => tried.find(({ id }) => id === runId)!);
  const lines = answers.map(({ line }) => line!);
  const table = await cachedTrials(
    answering.map(({ id, orderId }) => [id, orderId]),
    () => runTask("layOutAnswers", lines, { lane: "pages" }),
  );
  return { ...table, document, systems: answering.map(({ setup }) => setup.system) };
}

export type Trial = NonNullable<Awaited<ReturnType<typeof readTrial>>>;

/** A receipt is for whoever may see its submission, and never changes once there is one. */
export async function readReceipt(viewer: Viewer, submissionId: string) {
  const { isRunHere } = await findSubmission(viewer, submissionId);
  const run = isRunHere ? await db().paidRun.findUnique({ where: { submissionId } }) : null;
  if (!run?.receipt) return undefined;
  const receipt: Receipt = receiptFormat.unpack(run.receipt);
  return { ...receipt, shortfall: run.note };
}

export type ShownReceipt = NonNullable<Awaited<ReturnType<typeof readReceipt>>>;
