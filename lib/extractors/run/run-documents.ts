import { setMaxListeners } from "node:events";
import { dollars } from "../../display";
import { isUserError, messageOf, UserError } from "../../errors";
import { withExtension } from "../../formats/disk/file-kinds";
import { lastStep } from "../../formats/disk/paths";
import { ROUNDING } from "../../scoring";
import type { Extraction, Extractor } from "../extractor";
import { Postponed } from "../faults";
import { redact } from "../redact";
import { Budget, CapReached } from "./budget";
import { closeTurn } from "./close-turn";
import type { RunDocument } from "./documents";
import { FileRoom } from "./file-room";
import {
  inputOf,
  outlineOf,
  planRun,
  type PlannedDocument,
  type PlanOptions,
  type RunPlan,
} from "./plan";
import { receiptAtStart, totalsOf } from "./receipt";
import { hasOpenJob, spendingOf, unsettled, type RunStore } from "./store";
import { DocumentTurn } from "./turn";

/** After this many documents in a row find the provider unavailable, the rest would too. */
const OUTAGE = 3;

export interface RunState {
  /** Of the documents that can be run, those with a line, from this run or an earlier one. */
  done: number;
  total: number;
  failed: number;
  /** Failures that the next run tries again unasked. */
  retryable: number;
  /** Of the whole store. Null if no line states a cost. */
  costUsd: number | null;
  /** Beside it, the most that requests with no usage can have cost. */
  unmeteredUsd: number;
  /** Answers that the provider did not hold to the schema, although the run asked it to. */
  unenforced: number;
}

export interface RunOptions extends PlanOptions {
  /** One unless given, as baselines need: they measure the process's CPU time. */
  concurrency?: number;
  /** In dollars, counting what the store already records. */
  maxCost?: number;
  /** What other repeats have cost, which `maxCost` counts too. */
  spentElsewhere?: number;
  /** For runs that share `maxCost` at the same time. It counts what their stores record. */
  budget?: Budget;
  /** For runs that share a process's memory. */
  room?: FileRoom;
  /** Once aborted, nothing new starts. Documents under way are still recorded. */
  stop?: AbortSignal;
  /** Called before anything is sent. */
  onPlan?(plan: RunPlan): void;
  onProgress?(state: RunState, last: Extraction & { id: string; failed: boolean }): void;
  onNotice?(message: string): void;
}

export interface RunResult extends RunState {
  /** Why documents were left untried, if any were. */
  stopped?: "cost" | "interrupted";
  /** What the total could have come to with a request that did not fit the cap. */
  capNeeded?: number;
  /** Paid jobs that are still with the service. The next run collects them. */
  openJobs: number;
}

const NOT_IN_FILE_NAMES = process.platform === "win32" ? /[\\<>:"|?*\p{Cc}]/gu : /[\\\p{Cc}]/gu;

function fileNameOf({ id, extension }: RunDocument): string {
  const stem = lastStep(id).replace(NOT_IN_FILE_NAMES, "_");
  return withExtension(stem && Buffer.byteLength(stem) <= 240 ? stem : "document", extension);
}

async function loadTask(document: RunDocument, options: PlanOptions, stop?: AbortSignal) {
  const outline = await outlineOf(document, options, stop);
  const file = await document.load(stop);
  const task = { ...outline, file, bytes: file.length, fileName: fileNameOf(document) };
  return { task, input: inputOf(file, outline) };
}

/** Ids alone do not tell benchmarks apart: every generated one has the same. */
async function checkInputs(store: RunStore, documents: RunDocument[], options: PlanOptions) {
  for (const document of documents) {
    const { id } = document;
    const input = store.recorded.get(id)?.input ?? store.pending.get(id)?.input;
    if (input && input !== (await loadTask(document, options)).input)
      throw store.refusal(`was written for another file, schema or instructions of ${id}`);
  }
}

function stateOf(store: RunStore, ids: string[]): RunState {
  const lines = ids.flatMap((id) => store.recorded.get(id) ?? []);
  const count = (key: "failed" | "retryable" | "unenforced") =>
    lines.filter((line) => line[key]).length;
  const { costUsd, unmeteredUsd } = spendingOf(store);
  return {
    done: lines.length,
    total: ids.length,
    failed: count("failed"),
    retryable: count("retryable"),
    costUsd,
    unmeteredUsd,
    unenforced: count("unenforced"),
  };
}

/** One pass over a plan's documents. */
class Run {
  readonly budget: Budget;
  private readonly fault = new AbortController();
  private readonly halt: AbortSignal;
  private readonly running = new Set<Promise<unknown>>();
  private wake = () => {};
  /** Until a provider has taken one request, a fault may await them all, so they go one by one. */
  private isProven: boolean;
  private unavailable = 0;
  private ended = 0;
  private isShortOfMoney = false;

  constructor(
    private readonly extractor: Extractor,
    private readonly store: RunStore,
    private readonly plan: RunPlan,
    private readonly ids: string[],
    private readonly options: RunOptions,
  ) {
    const { maxCost = Infinity, spentElsewhere = 0, stop, budget } = options;
    this.budget = budget ?? new Budget(maxCost, spendingOf(store).atMostUsd + spentElsewhere);
    this.halt = AbortSignal.any(stop ? [stop, this.fault.signal] : [this.fault.signal]);
    this.isProven = !extractor.provider;
    setMaxListeners(0, this.halt);
  }

  /** Says why documents were left, if any were. */
  async workThrough(): Promise<RunResult["stopped"]> {
    const { concurrency = 1, stop, room = new FileRoom(Infinity) } = this.options;
    for (const planned of this.plan.waiting) {
      while (this.running.size >= (this.isProven ? concurrency : 1))
        await new Promise<void>((resolve) => (this.wake = resolve));
      // What runs here reserves nothing, so its cost is known only afterwards.
      if (this.halt.aborted || (!this.extractor.provider && this.budget.isSpent)) break;
      const job = room
        .with(planned.document.bytes ?? 0, () => this.work(planned))
        .catch((error: Error) => {
          if (!(this.halt.aborted && error.name === "AbortError")) this.fault.abort(error);
        })
        .finally(() => {
          this.running.delete(job);
          this.wake();
        });
      this.running.add(job);
    }
    await Promise.all(this.running);
    this.fault.signal.throwIfAborted();
    if (this.ended === this.plan.waiting.length && !this.isShortOfMoney) return undefined;
    return stop?.aborted ? "interrupted" : "cost";
  }

  private readonly onAccepted = () => {
    this.isProven = true;
    this.wake();
  };

  private async work({ document, request }: PlannedDocument): Promise<void> {
    const { extractor, store, budget, halt: stop, onAccepted, options } = this;
    const { id } = document;
    const { task, input } = await loadTask(document, options, stop);
    const turn = new DocumentTurn(id, input, { store, budget, stop, onAccepted });
    try {
      const extraction = await extractor.extract(task, turn).catch(asCrash);
      const pages = extraction.pages ?? document.pages ?? undefined;
      const overUsd = await turn.finish({ ...extraction, pages, request });
      this.ended++;
      if (overUsd > ROUNDING && budget.isCapped)
        options.onNotice?.(
          `${id} cost ${dollars(overUsd)} more than was set aside. More is from now on.`,
        );
      const { failed } = store.recorded.get(id)!;
      options.onProgress?.(stateOf(store, this.ids), { ...extraction, id, failed });
      this.judge(extraction, request);
    } catch (error) {
      turn.leave();
      // A smaller document may still fit.
      if (error instanceof CapReached) return;
      if (!(error instanceof Postponed)) throw error;
      this.ended++;
      options.onNotice?.(`${id}: ${error.message}`);
      this.countOutage(error.message);
    } finally {
      await closeTurn(extractor, store, id, options.onNotice);
    }
  }

  /** Stops the run if a document's fault would be every document's. */
  private judge({ error = "", retryable }: Extraction, request: string): void {
    if (retryable && error.startsWith("cut off")) this.isShortOfMoney = true;
    else if (retryable) return this.countOutage(error);
    this.unavailable = 0;
    const isForAll = () => this.plan.waiting.every((each) => each.request === request);
    const hasAnswers = () => [...this.store.recorded.values()].some(({ failed }) => !failed);
    const hasMore = this.ended < this.plan.waiting.length;
    if (error.startsWith("schema rejected") && hasMore && isForAll() && !hasAnswers())
      throw new UserError("bad_input", `Stopped, since every document has this schema: ${error}`);
  }

  private countOutage(message: string): void {
    if (++this.unavailable >= OUTAGE)
      throw new UserError("unavailable", `Stopped: for ${OUTAGE} documents in a row, ${message}`);
  }
}

/** A fault in an extractor's own code fails only its document. */
function asCrash(error: Error): Extraction {
  const isMeant = error instanceof CapReached || error instanceof Postponed;
  if (isMeant || isUserError(error) || error.name === "AbortError") throw error;
  return { error: `extractor failed: ${redact(messageOf(error))}` };
}

/**
 * Runs an extractor on the documents that a store does not hold yet, and stores each answer as it
 * comes. Called again with the same store, after any kind of end, it goes on where it was.
 */
export async function runDocuments(
  extractor: Extractor,
  documents: RunDocument[],
  store: RunStore,
  options: RunOptions = {},
): Promise<RunResult> {
  if (options.maxCost !== undefined && extractor.provider && !extractor.provider.prices)
    throw new UserError("bad_request", `A cap needs prices, and ${extractor.name} has none.`);
  extractor.checkAccess?.();
  await checkInputs(store, documents, options);
  const plan = await planRun(extractor, documents, store, options);
  options.onPlan?.(plan);
  // A kill may have cut some turns short.
  for (const id of [...store.pending.keys()])
    await closeTurn(extractor, store, id, options.onNotice);

  const refused = new Set([...plan.refused.values()].flat());
  const ids = documents.map(({ id }) => id).filter((id) => !refused.has(id));
  if (plan.waiting.length) await store.setReceipt(receiptAtStart(extractor, store, plan, options));
  try {
    const run = new Run(extractor, store, plan, ids, options);
    const stopped = await run.workThrough();
    const openJobs = ids.filter((id) => hasOpenJob(unsettled(store, id))).length;
    return { ...stateOf(store, ids), stopped, openJobs, capNeeded: run.budget.capNeeded };
  } finally {
    if (store.receipt) await store.setReceipt({ ...store.receipt, ...totalsOf(store) });
  }
}
