import { setMaxListeners } from "node:events";
import { isUserError, messageOf, UserError } from "../../errors";
import { digestOf } from "../../formats/benchmark/read";
import { withExtension } from "../../formats/file-kinds";
import { canonicalJson } from "../../json/value";
import type { Extraction, Extractor } from "../extractor";
import { publicSchema } from "../public-schema";
import { redact } from "../redact";
import { Budget } from "./budget";
import type { RunDocument } from "./documents";
import { PredictionsFile, type Recorded } from "./predictions-file";

/** After this many documents in a row find the provider unavailable, the rest would too. */
const OUTAGE = 3;

export interface RunState {
  /** Of the documents given, those with a line in the file, from this run or an earlier one. */
  done: number;
  total: number;
  failed: number;
  /** Failures that the next run tries again unasked. */
  retryable: number;
  /** Of the whole file. Null if no line states a cost. */
  costUsd: number | null;
  /** Beside it, the estimate for requests that reported no usage. */
  unmeteredUsd: number;
  /** Answers that the provider did not hold to the schema, although the run asked it to. */
  unenforced: number;
}

export interface RunPlan {
  waiting: RunDocument[];
  /** Total cost over total pages, of the lines that state both. */
  costPerPage: number | null;
}

export interface RunOptions {
  /** One unless given, as baselines need: they measure the process's CPU time. */
  concurrency?: number;
  /** In dollars, counting what the file already records. */
  maxCost?: number;
  /** The lines of the other repeats, which `maxCost` counts too. */
  otherLines?: Recorded[];
  retryFailed?: boolean;
  /** Once aborted, nothing new starts. Documents under way are still recorded. */
  stop?: AbortSignal;
  /** Called before any work. */
  onPlan?(plan: RunPlan): void;
  onProgress?(state: RunState, last: Extraction & { id: string; failed: boolean }): void;
}

export interface RunResult extends RunState {
  /** Why documents were left untried, if any were. */
  stopped?: "cost" | "interrupted";
}

const NOT_IN_FILE_NAMES = process.platform === "win32" ? /[\\<>:"|?*\p{Cc}]/gu : /[\\\p{Cc}]/gu;

function fileNameOf({ id, extension }: RunDocument): string {
  const stem = id.slice(id.lastIndexOf("/") + 1).replace(NOT_IN_FILE_NAMES, "_");
  return withExtension(stem && Buffer.byteLength(stem) <= 240 ? stem : "document", extension);
}

async function loadTask(document: RunDocument, stop?: AbortSignal) {
  const { file, schema } = await document.load(stop);
  const { extension, pages } = document;
  const task = {
    file,
    extension,
    pages,
    schema: publicSchema(schema),
    fileName: fileNameOf(document),
  };
  return { task, input: digestOf([file, canonicalJson(task.schema)]).slice(0, 12) };
}

/** Ids alone do not tell benchmarks apart: every generated one has the same. */
async function checkInputs(file: PredictionsFile, documents: RunDocument[]): Promise<void> {
  for (const document of documents) {
    const input = file.recorded.get(document.id)?.input;
    if (input && input !== (await loadTask(document)).input)
      throw file.refusal(`was written for another file or schema of ${document.id}`);
  }
}

async function extractOne(
  extractor: Extractor,
  document: RunDocument,
  stop: AbortSignal,
): Promise<Extraction> {
  const { task, input } = await loadTask(document, stop);
  const extraction: Extraction = await extractor.extract(task, stop).catch((error) => {
    if (isUserError(error) || stop.aborted) throw error;
    return { error: `extractor failed: ${redact(messageOf(error))}` };
  });
  return { ...extraction, pages: extraction.pages ?? document.pages ?? undefined, input };
}

function planOf(
  { recorded }: PredictionsFile,
  documents: RunDocument[],
  retryFailed = false,
): RunPlan {
  const fresh = documents.filter(({ id }) => !recorded.has(id));
  // Last, so that a few documents that always upset the provider cannot hold up the rest.
  const again = documents.filter(
    ({ id }) => recorded.get(id)?.[retryFailed ? "failed" : "retryable"],
  );
  let cost = 0;
  let pages = 0;
  for (const line of recorded.values())
    if (line.costUsd !== undefined && line.pages)
      [cost, pages] = [cost + line.costUsd, pages + line.pages];
  return { waiting: [...fresh, ...again], costPerPage: pages ? cost / pages : null };
}

/** What a run would do, without doing it. */
export function planRun(
  extractor: Extractor,
  documents: RunDocument[],
  out: string,
  retryFailed?: boolean,
) {
  return PredictionsFile.with(out, extractor.name, async (file) =>
    planOf(file, documents, retryFailed),
  );
}

/**
 * Runs an extractor on the documents that `out` does not hold yet, adding a JSON line for each as
 * it ends.
 */
export function runExtractor(
  extractor: Extractor,
  documents: RunDocument[],
  out: string,
  {
    concurrency = 1,
    maxCost,
    otherLines = [],
    retryFailed,
    stop,
    onPlan,
    onProgress,
  }: RunOptions = {},
): Promise<RunResult> {
  return PredictionsFile.with(out, extractor.name, async (file) => {
    await checkInputs(file, documents);
    if (extractor.price) file.addCosts(extractor.price);
    const plan = planOf(file, documents, retryFailed);
    onPlan?.(plan);
    const budget = new Budget(maxCost);
    for (const { costUsd, pages, unmeteredUsd } of file.recorded.values())
      budget.add(costUsd, pages, unmeteredUsd);
    for (const { costUsd, pages, unmeteredUsd } of otherLines)
      budget.reserve(costUsd, pages, unmeteredUsd);
    const fault = new AbortController();
    const halt = AbortSignal.any(stop ? [stop, fault.signal] : [fault.signal]);
    setMaxListeners(0, halt);
    const running = new Map<RunDocument, Promise<unknown>>();
    let written = 0;
    let unavailable = 0;

    function state(): RunState {
      const lines = documents.flatMap(({ id }) => file.recorded.get(id) ?? []);
      const count = (key: "failed" | "retryable" | "unenforced") =>
        lines.filter((line) => line[key]).length;
      const done = lines.length;
      const total = documents.length;
      return {
        done,
        total,
        failed: count("failed"),
        retryable: count("retryable"),
        costUsd: budget.spent,
        unmeteredUsd: budget.unmetered,
        unenforced: count("unenforced"),
      };
    }

    async function work(document: RunDocument): Promise<void> {
      const extraction = await extractOne(extractor, document, halt);
      const { failed } = file.write(document.id, extraction);
      written++;
      budget.add(extraction.cost_usd, extraction.pages, extraction.unmetered_usd);
      onProgress?.(state(), { ...extraction, id: document.id, failed });
      unavailable = extraction.retryable ? unavailable + 1 : 0;
      if (unavailable >= OUTAGE)
        throw new UserError(
          "unavailable",
          `Stopped: for ${OUTAGE} documents in a row, ${extraction.error}`,
        );
      if (maxCost !== undefined && extraction.cost_usd === undefined && !extraction.error)
        throw new UserError(
          "bad_input",
          "Stopped: the server reports no usage, so the limit on cost cannot be kept.",
        );
    }

    for (const document of plan.waiting) {
      const fits = () => budget.covers([...running.keys(), document]);
      while (running.size >= concurrency || (running.size && !fits()))
        await Promise.race(running.values());
      if (halt.aborted || !fits()) break;
      const job = work(document).catch((error: Error) => {
        if (!(halt.aborted && error.name === "AbortError")) fault.abort(error);
      });
      running.set(
        document,
        job.finally(() => running.delete(document)),
      );
    }
    await Promise.all(running.values());
    fault.signal.throwIfAborted();
    const stopped =
      written === plan.waiting.length ? undefined : stop?.aborted ? "interrupted" : "cost";
    return { ...state(), stopped };
  });
}
