// What the checks have found, for the admin page.
import { requireAdmin } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { hasEnded } from "../../jobs/queue";
import { db } from "../../store/client";
import { installJobId } from "../install-job";
import { readRecord, type Proposal } from "./record";
import { checkedBoards, checkJobId, isCheckOn } from "./schedule";

async function proposalOf(what: string, proposal: Proposal | undefined) {
  if (!proposal) return [];
  const { changeId: id, credit } = proposal;
  const change = await db().change.findUnique({ where: { id }, select: { status: true } });
  return [{ id, what, credit, status: change?.status ?? ("discarded" as const) }];
}

async function stateOf(checked: Awaited<ReturnType<typeof checkedBoards>>[number]) {
  const { id, slug, name, board, isInstalled } = checked;
  const { at, error, table, dataset, outputs = 0, newerResults } = await readRecord(id);
  const [job, install] = await Promise.all(
    [checkJobId(slug), installJobId(slug)].map((id) => db().job.findUnique({ where: { id } })),
  );
  const isUpdatedSince = Number(install?.createdAt) > (at ?? 0);
  const parts = [
    board.table && "table",
    isInstalled && "data set",
    (isInstalled || !board.table) && board.outputs && "published outputs",
  ];
  return {
    slug,
    name,
    error,
    parts: parts.filter((part) => typeof part === "string"),
    checkedAt: at ? new Date(at) : undefined,
    step: job && !hasEnded(job) ? job.step || "Waiting to start" : undefined,
    proposals: [...(await proposalOf("table", table)), ...(await proposalOf("data set", dataset))],
    newerResults: isInstalled ? undefined : newerResults,
    outputs: isUpdatedSince ? 0 : outputs,
  };
}

export async function readChecks(viewer: Viewer) {
  requireAdmin(viewer);
  const boards = await Promise.all((await checkedBoards()).map(stateOf));
  const waiting = boards.flatMap(({ proposals }) =>
    proposals.filter(({ status }) => status === "planned"),
  );
  return { isOn: await isCheckOn(), boards, waiting: waiting.length };
}

export type Checks = Awaited<ReturnType<typeof readChecks>>;
