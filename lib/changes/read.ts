// Changes as pages and the API show them.
import { can, notFound, requireAdmin } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { newestVersion } from "../benchmarks/versions";
import { markFleeting } from "../runtime/fleeting";
import { sum } from "../stats/sample";
import { db } from "../store/client";
import type { Benchmark, Change, Prisma } from "../store/generated/client";
import { findChange } from "./propose";
import { previewFormat, requestFormat, stampOfPreview } from "./stored";
import type { Kind } from "./types";

const TITLES: Record<Kind, string> = {
  import: "An import",
  documents: "New documents or ground truth",
  removal: "The removal of documents",
  sorting: "The kind of some documents",
  schema: "Changed fields",
  rules: "New rules",
  values: "Corrections",
  decisions: "A version with the decisions",
  comparison: "A comparison of the systems",
  table: "Reported figures",
  listing: "A public copy",
  scoring: "Another way of scoring",
};

export interface Progress {
  step: string;
  done: number;
  total: number;
}

const isUnderWay = ({ status }: Pick<Change, "status">) =>
  status === "planning" || status === "applying";

async function progressOf(change: Pick<Change, "id" | "status">): Promise<Progress | undefined> {
  const job = isUnderWay(change) && (await db().job.findUnique({ where: { id: change.id } }));
  if (job) markFleeting();
  return job
    ? { step: job.step || "Waiting for its turn", done: job.done, total: job.total }
    : undefined;
}

export async function readChange(viewer: Viewer, id: string) {
  const change = await findChange(viewer, id);
  const { slug, status, error, replanned, automatic, benchmark } = change;
  const kind = change.kind as Kind;
  const preview = change.preview ? previewFormat.unpack(change.preview) : undefined;
  const request = requestFormat.unpack(change.request);
  // Once applied, a request keeps only its kind.
  const name = status !== "applied" && request.kind === "import" && request.options.name;
  return {
    id: change.id,
    slug,
    kind,
    status,
    error,
    replanned,
    automatic,
    benchmark,
    request,
    title: name ? `${TITLES[kind]} of ${name}` : TITLES[kind],
    fileNames: (change.files as { name: string }[]).map(({ name }) => name),
    progress: await progressOf(change),
    preview,
    stamp: preview && stampOfPreview(preview),
  };
}

export type ShownChange = Awaited<ReturnType<typeof readChange>>;

const JOB_STATUS = { planned: "running", applied: "done", failed: "failed" } as const;

/** As `GET /imports/{id}` gives it. */
export async function readImport(viewer: Viewer, id: string) {
  const change = await findChange(viewer, id).catch(() => Promise.reject(notFound("import")));
  const job = await db().job.findUnique({ where: { id: change.id } });
  const { status, error } = change;
  const waits = job?.status === "running" ? ("running" as const) : ("queued" as const);
  return {
    status: status === "planning" || status === "applying" ? waits : JOB_STATUS[status],
    step: job?.step ?? "",
    done: job?.done ?? 0,
    total: job?.total ?? 0,
    error,
  };
}

async function listChanges(where: Prisma.ChangeWhereInput) {
  const changes = await db().change.findMany({
    where,
    select: {
      id: true,
      slug: true,
      kind: true,
      status: true,
      error: true,
      replanned: true,
      automatic: true,
    },
    orderBy: { createdAt: "asc" },
    take: 20,
  });
  const listed = await Promise.all(
    changes.map(async (each) => ({
      ...each,
      title: TITLES[each.kind as Kind],
      progress: await progressOf(each),
    })),
  );
  // One whose files never arrived whole has no job.
  return listed.filter((each) => each.progress || !isUnderWay(each));
}

export type ListedChange = Awaited<ReturnType<typeof listChanges>>[number];

/** Those that a viewer should know of on a benchmark's pages: under way, waiting or failed. */
export async function openChanges(viewer: Viewer, benchmark: Benchmark): Promise<ListedChange[]> {
  if (!can.review(viewer, benchmark)) return [];
  const OR: Prisma.ChangeWhereInput[] = [{ byId: viewer.account!.id }];
  if (can.amend(viewer, benchmark)) OR.push({ automatic: true, kind: { not: "import" } });
  if (can.administer(viewer)) OR.push({ kind: "import" }, { kind: "table", byId: null });
  return listChanges({ benchmarkId: benchmark.id, status: { not: "applied" }, OR });
}

/** Those that would make a benchmark of the viewer's own. */
export function openCreations({ account }: Viewer): Promise<ListedChange[]> {
  return listChanges({ benchmarkId: null, kind: "documents", byId: account?.id ?? "" });
}

const SHOWN_FOR_MS = 10 * 60_000;

/** Imports and tables, until they are applied and for a little after. */
export function recentImports(viewer: Viewer): Promise<ListedChange[]> {
  const { id: byId } = requireAdmin(viewer);
  const isNews = [
    { status: { not: "applied" as const } },
    { updatedAt: { gt: new Date(Date.now() - SHOWN_FOR_MS) } },
  ];
  return listChanges({
    AND: [
      { OR: isNews },
      { OR: [{ kind: "import" }, { kind: { in: ["table", "listing"] }, byId }] },
    ],
  });
}

/** What is being done to a benchmark that its scores do not show yet. */
export async function workOn(benchmark: Benchmark): Promise<Progress | undefined> {
  const change = await db().change.findFirst({
    where: {
      benchmarkId: benchmark.id,
      OR: [{ status: "applying" }, { status: "planning", automatic: true }],
    },
    select: { id: true, status: true },
  });
  const changing = change && (await progressOf(change));
  if (changing) return changing;

  const version = await newestVersion(benchmark.id);
  const scorings = await db().scoring.groupBy({
    by: ["status"],
    where: { versionId: version?.id ?? "", current: true },
    _count: true,
  });
  function countOf(statuses: string[]): number {
    const counted = scorings.filter(({ status }) => statuses.includes(status));
    return sum(counted.map(({ _count }) => _count));
  }
  const waiting = countOf(["queued", "scoring"]);
  const done = countOf(["scored", "failed"]);
  if (waiting) return { step: "Scoring the systems", done, total: done + waiting };
  // The work may have ended since the page read the benchmark, and the page must then be read again.
  const now = await db().benchmark.findUnique({ where: { id: benchmark.id } });
  const isStale = now?.needsComparing || now?.revision !== benchmark.revision;
  return isStale ? { step: "Comparing the systems", done: 0, total: 0 } : undefined;
}
