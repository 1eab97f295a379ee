import type { Json } from "../../json/value";
import type { Entry, Format, FormatContext } from "../entries/types";
import { readBytes, type SourceFile } from "../disk/files";
import { parseJsonBytes, requireJson } from "../parsing/json-text";
import { objectAt } from "./loose";

const RESULT = /\.result\.json$/i;
const ERRORS = /(^|\/)_errors\.json$/i;
const COST = /\.cost\.json$/i;
const PASSED_OVER =
  /\.(raw|jobLogs)\.json$|\.logs\.jsonl$|(^|\/)traces\/|\.(html|md|csv|log|txt)$/i;
const METADATA = /(^|\/)_[^/]*$/;

/** The bill for all attempts at a document. A part of a bill is not taken for the whole. */
function costIn(holder: Json | undefined): Json {
  const outer = objectAt(holder);
  const bill = objectAt(outer.cost_accounting ?? outer._attempt_accounting ?? outer);
  const isPartial = (bill.cost_complete ?? bill.complete) === false;
  return bill.total_cost_usd ?? (isPartial ? null : (bill.known_cost_usd ?? bill.cost_usd ?? null));
}

function journalCost(file: SourceFile | undefined): Json {
  const parsed = file && parseJsonBytes(readBytes(file), file.name);
  return !parsed || parsed.broken ? null : costIn(parsed.value);
}

/**
 * A document that failed and was then run again has both an error and a result. The result counts.
 */
function* readErrors(file: SourceFile, context: FormatContext): Iterable<Entry> {
  const idOf = (name: string) => context.matches(name)[0];
  const journals = new Map(
    context.files.filter(({ name }) => COST.test(name)).map((each) => [idOf(each.name), each]),
  );
  for (const [at, entry] of [requireJson(readBytes(file), file.name)].flat().entries()) {
    const { example_id: name, error } = objectAt(entry);
    if (typeof name !== "string") {
      context.report({ file: file.name, message: `Item ${at + 1} needs an "example_id".` });
      continue;
    }
    const cost_usd = journalCost(journals.get(idOf(name))) ?? costIn(entry);
    const value = { error: error || "failed", cost_usd };
    yield { name, file: file.name, value, isRecord: true, fallback: "listed" };
  }
}

/** A document that was paid for, and has neither a result nor an error, failed too. */
function readJournal(file: SourceFile, { matches }: FormatContext): Entry[] {
  const cost_usd = journalCost(file);
  if (cost_usd === null || matches(file.name).length !== 1) return [];
  const value = { error: "it was paid for, but no result was saved", cost_usd };
  return [{ name: file.name, file: file.name, value, isRecord: true, fallback: "dropped" }];
}

/** What lies beside the results in an output folder of run-llama's `extract-bench`. */
export const runLlamaFolder: Format = (context) => {
  const present = context.files.some(({ name }) => RESULT.test(name) || ERRORS.test(name));
  return (file) => {
    if (!present || RESULT.test(file.name)) return undefined;
    if (ERRORS.test(file.name)) return readErrors(file, context);
    if (COST.test(file.name)) return readJournal(file, context);
    const isMetadata = METADATA.test(file.name) && !context.matches(file.name).length;
    return isMetadata || PASSED_OVER.test(file.name) ? [] : undefined;
  };
};
