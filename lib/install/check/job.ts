// Compares one official board with its sources. It proposes what differs, and applies nothing.
import { OPERATOR } from "../../accounts/viewer";
import type { PublicBoard } from "../../benchmarks/published/boards";
import { reportedTableOf } from "../../benchmarks/reported";
import { compareTables } from "../../benchmarks/table-updates";
import { newestVersion } from "../../benchmarks/versions";
import { discardChange, proposeChange } from "../../changes/propose";
import type { ChangeRequest } from "../../changes/types";
import { isUserError } from "../../errors";
import { toStorable } from "../../formats/parsing/text";
import type { Handler } from "../../jobs/handler";
import { creditOf, type Listing } from "../../sources/source";
import { stampOf } from "../../stamp";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import { fetchTable, installedDataset, officialImport } from "../install-job";
import { requestKeyOf } from "../outputs/add";
import { RESULTS } from "../outputs/folders";
import { stampOfFiles } from "../outputs/job";
import { planInstall, requireOfficial, type Plan } from "../plan";
import { amendRecord, readRecord, type Findings, type Proposal } from "./record";
import { bundledCommit } from "./schedule";

/** A plan that nobody accepts is swept away after this long, and one that is discarded rests as long. */
const PROPOSE_AGAIN_MS = 7 * 24 * 3_600_000;

export type CheckPayload = {
  slug: string;
  /** An admin asked for it, so what was discarded is proposed again. */
  asked?: boolean;
};

interface Checking extends CheckPayload {
  board: PublicBoard;
  benchmark: Benchmark;
  earlier: Findings;
}

const changeOf = (proposal: Proposal | undefined) =>
  db().change.findUnique({ where: { id: proposal?.changeId ?? "" }, select: { status: true } });

/** The source no longer holds what it proposed, or the board has it by now. */
async function withdraw(proposal: Proposal | undefined): Promise<void> {
  const change = await changeOf(proposal);
  if (change && !["applying", "applied"].includes(change.status))
    await discardChange(OPERATOR, proposal!.changeId);
}

async function propose(
  { slug, asked }: Checking,
  earlier: Proposal | undefined,
  found: Pick<Proposal, "stamp" | "credit">,
  request: ChangeRequest,
): Promise<Proposal> {
  if (earlier?.stamp === found.stamp) {
    const status = (await changeOf(earlier))?.status;
    const isOpen = status === "planning" || status === "planned" || status === "applying";
    const rests = status !== "failed" && !asked && Date.now() - earlier.at < PROPOSE_AGAIN_MS;
    if (isOpen || rests) return earlier;
  }
  await withdraw(earlier);
  return { ...found, changeId: await proposeChange(OPERATOR, slug, request), at: Date.now() };
}

async function checkTable(checking: Checking): Promise<Findings> {
  const { board, benchmark, earlier } = checking;
  const table = await fetchTable(board);
  if (!table || compareTables(await reportedTableOf(benchmark.id), table).isSame) {
    await withdraw(earlier.table);
    return { table: undefined };
  }
  const found = { stamp: stampOf(table.results), credit: table.source };
  return { table: await propose(checking, earlier.table, found, { kind: "table", table }) };
}

async function checkDataset(checking: Checking, { dataset }: Plan): Promise<Findings> {
  const { benchmark, earlier } = checking;
  const stamp = stampOfFiles(dataset);
  const { newest, isInstalled } = await installedDataset(benchmark.slug, stamp);
  const wasAccepted =
    !!earlier.dataset &&
    (newest?.note === `Imported from ${earlier.dataset.credit}` ||
      (await changeOf(earlier.dataset))?.status === "applied");
  const accepted = wasAccepted ? earlier.dataset!.stamp : earlier.accepted;
  if (isInstalled || accepted === stamp) {
    await withdraw(earlier.dataset);
    return { dataset: undefined, accepted: isInstalled ? undefined : accepted };
  }
  const request = {
    ...officialImport(checking.board, benchmark, dataset),
    source: `${dataset.source}@${dataset.commit}`,
  };
  const found = { stamp, credit: creditOf(dataset) };
  return { accepted, dataset: await propose(checking, earlier.dataset, found, request) };
}

async function checkOutputs({ benchmark }: Checking, { outputs }: Plan): Promise<Findings> {
  const version = (await newestVersion(benchmark.id))!;
  const runs = await db().submission.findMany({
    where: { benchmarkId: benchmark.id, source: { not: null } },
    select: { requestKey: true },
  });
  let count = 0;
  for (const { folder, listing } of outputs?.systems ?? []) {
    const key = await requestKeyOf(folder, stampOfFiles(listing), version);
    if (!runs.some(({ requestKey }) => requestKey === key)) count++;
  }
  return { outputs: count };
}

/** Such a table is put together from many files, so it cannot be read again, only found outdated. */
async function checkResults({ board }: Checking): Promise<Findings> {
  const commit = bundledCommit(board);
  if (!commit) return {};
  const { listSource } = await import("../../sources/download");
  const now = await listSource(board.outputs!);
  const then = now.commit.startsWith(commit) ? now : await listSource(`${board.outputs}@${commit}`);
  const folder = `${board.outputsFolder ?? RESULTS}/`;
  const resultsIn = (listing: Listing) =>
    stampOfFiles({
      ...listing,
      files: listing.files.filter(({ name }) => name.startsWith(folder)),
    });
  return { newerResults: resultsIn(now) === resultsIn(then) ? undefined : creditOf(now) };
}

export const checkJob: Handler<CheckPayload> = {
  async run(payload, { step, signal }) {
    const { slug } = payload;
    const benchmark = await db().benchmark.findUnique({ where: { slug } });
    if (!benchmark) return;
    const board = requireOfficial(slug);
    const checking = { ...payload, board, benchmark, earlier: await readRecord(benchmark.id) };
    const note = (findings: Findings) => amendRecord(benchmark.id, findings);

    async function table() {
      step("Reading its table");
      await note(await checkTable(checking));
    }
    async function files() {
      step("Listing its files");
      if (!(await newestVersion(checking.benchmark.id))) return note(await checkResults(checking));
      const plan = await planInstall(OPERATOR, slug);
      await note(await checkDataset(checking, plan));
      await note(await checkOutputs(checking, plan));
    }
    // They come from different hosts, so one may answer while the other does not.
    const problems = new Set<string>();
    for (const part of [table, files]) {
      signal.throwIfAborted();
      await part().catch((error: unknown) => {
        if (!isUserError(error)) throw error;
        problems.add(toStorable(error.message));
      });
    }
    await amendRecord(benchmark.id, { at: Date.now(), error: [...problems].join(" ") });
  },

  async failed({ slug }, error) {
    const benchmark = await db().benchmark.findUnique({ where: { slug } });
    if (benchmark) await amendRecord(benchmark.id, { at: Date.now(), error });
  },
};
