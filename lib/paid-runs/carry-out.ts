// One system's pass over one benchmark, inside its order's job.
import { buffer } from "node:stream/consumers";
import { can } from "../accounts/access";
import { findAccount, type Viewer } from "../accounts/viewer";
import { fileBytes } from "../benchmarks/document-file";
import { documentsOf } from "../benchmarks/versions";
import { dollars, plural } from "../display";
import { UserError } from "../errors";
import { paidExtractor } from "../extractors/choose";
import type { FileWork } from "../extractors/file-work";
import type { Budget } from "../extractors/run/budget";
import type { FileRoom } from "../extractors/run/file-room";
import { runDocuments, type RunResult } from "../extractors/run/run-documents";
import { log } from "../runtime/log";
import { db } from "../store/client";
import type { Benchmark, PaidRun, RunOrder } from "../store/generated/client";
import { isExhausted } from "../workers/pool";
import { openSecrets } from "./keys";
import { findRunnable } from "./permission";
import { runTask } from "./run-task";
import { optionsOf, providerOf, setupFormat } from "./setup";
import { sourcesOf } from "./sources";
import { countsOf, DatabaseStore, readRecords, type Records } from "./store";
import { submitRun } from "./submit";
import { runDocumentsOf, type Source } from "./tasks/run-documents";

const DOCUMENTS_AT_ONCE = 4;
const LIMITS = { lane: "large" } as const;

export const CANCELLED = "It was cancelled.";

const FILES_IN_TASKS: FileWork = {
  async fitDocument({ file, extension }, taken) {
    if (taken.includes(extension)) return { file, extension };
    return runTask("fitFile", { file, extension, taken }, LIMITS).catch((error: unknown) => {
      if (!isExhausted(error)) throw error;
      throw new UserError("too_large", "It takes more memory or time than this site allows.");
    });
  },
  countPictures: (file) => runTask("countPictures", file, LIMITS),
  pageTexts: (pdf) => runTask("readPageTexts", pdf, LIMITS),
};

export type Run = PaidRun & { benchmark: Benchmark };

export interface Surroundings {
  order: RunOrder;
  budget: Budget;
  room: FileRoom;
  cancel: AbortController;
  /** The job will be run again. */
  paused: AbortSignal;
  /** Whether a run that finds too little money ends. Otherwise it is left for another pass. */
  isLastPass: boolean;
}

/** Whoever ordered the run, provided that they could still start it. */
async function entitledViewer(order: RunOrder, run: Run, usesSiteKey: boolean): Promise<Viewer> {
  const account = order.byId ? await findAccount({ id: order.byId }) : null;
  const viewer = { account, address: openSecrets(order).address };
  if (!account || (usesSiteKey && !can.administer(viewer)))
    throw new UserError("forbidden", "The account that started it may no longer run it.");
  await findRunnable(viewer, run.benchmark.slug);
  return viewer;
}

async function loadFile(document: Source): Promise<Uint8Array> {
  const file = await buffer(fileBytes(document));
  if (file.length === document.fileSize) return file;
  throw new UserError("conflict", `${document.name} was removed while the run was under way.`);
}

/** An answer may have come after its document was removed for good. */
async function dropErased({ id: runId, versionId }: Run): Promise<void> {
  const erased = (await documentsOf({ id: versionId })).filter((each) => each.erased);
  const document = { in: erased.map(({ name }) => name) };
  await db().paidAnswer.deleteMany({ where: { runId, document } });
}

/** A job that was paused or killed must not buy again a failure that it has just bought. */
function isOpen({ trial, startedAt }: Run, { recorded }: Records, name: string): boolean {
  if (trial !== null && name !== trial) return false;
  const { date = "", retryable } = recorded.get(name) ?? {};
  return retryable || date < startedAt.toISOString();
}

function shortfallOf(result: RunResult, { maxCost }: RunOrder, worstUsd: number | null) {
  const { stopped, done, total, openJobs } = result;
  if (stopped === "interrupted") return CANCELLED;
  if (openJobs)
    return `The service did not hand over ${plural(openJobs, "paid answer")}. Go on to collect them, and to delete their documents there.`;
  if (stopped !== "cost") return null;
  const left = done < total ? `, with ${plural(total - done, "document")} left` : "";
  const worst = worstUsd ? ` One document may cost up to ${dollars(worstUsd)}.` : "";
  return `It stopped at the cap of ${dollars(maxCost)}${left}.${worst}`;
}

/**
 * Returns how the run has ended, or nothing if it has become a submission or is to go on. It
 * throws a `UserError` for a fault that stops it.
 */
export async function carryOut(run: Run, around: Surroundings) {
  const { order, budget, room, cancel, paused, isLastPass } = around;
  const setup = setupFormat.unpack(run.setup);
  const key = openSecrets(order).keys[providerOf(setup.extractor)];
  const findViewer = () => entitledViewer(order, run, !key);
  await findViewer();

  const onNotice = (notice: string) => log.info({ run: run.id, notice }, "a run's notice");
  const options = { ...optionsOf(setup), key: key ?? undefined, files: FILES_IN_TASKS, onNotice };
  const { extractor } = await paidExtractor(setup.extractor, options);
  const { documents: all, values } = await sourcesOf(run.benchmark, run.versionId);
  const store = new DatabaseStore(run, order.holder!, await readRecords(run.id, all), all);
  const open = all.filter(({ name }) => isOpen(run, store, name));
  const list = runDocumentsOf({ documents: open, values }, extractor, async (document) => {
    paused.throwIfAborted();
    await findViewer();
    if (await db().paidRun.count({ where: { id: run.id, isCancelled: true } })) cancel.abort();
    cancel.signal.throwIfAborted();
    return loadFile(document);
  });

  let worstUsd: number | null = null;
  const result = await runDocuments(extractor, list.documents, store, {
    instructions: setup.instructions || undefined,
    retryFailed: setup.retryFailed || run.trial !== null,
    concurrency: DOCUMENTS_AT_ONCE,
    maxCost: order.maxCost,
    budget,
    room,
    stop: AbortSignal.any([cancel.signal, paused]),
    onPlan: (plan) => void (worstUsd = plan.worstUsd),
    onNotice,
  }).finally(() => dropErased(run));
  if (result.stopped === "interrupted" && !cancel.signal.aborted) return undefined;
  if (result.stopped === "cost" && !isLastPass) return undefined;

  const note = shortfallOf(result, order, worstUsd);
  const { done, failed } = countsOf(store);
  if (run.trial !== null && !note) return { state: "tried", note } as const;
  if (done === failed)
    return { state: "stopped", note: note ?? "No document was answered." } as const;
  if (run.trial !== null || note === CANCELLED || result.openJobs)
    return { state: "stopped", note } as const;
  await submitRun(await findViewer(), run, note);
  return undefined;
}
