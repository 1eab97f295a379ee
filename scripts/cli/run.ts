import { dollars, plural } from "../../lib/display";
import { UserError } from "../../lib/errors";
import { chooseExtractor } from "../../lib/extractors/choose";
import type { ModelOptions } from "../../lib/extractors/models/model-extractor";
import { folderDocuments, type DocumentList } from "../../lib/extractors/run/documents";
import { linesIn, repeatFiles } from "../../lib/extractors/run/repeats";
import {
  planRun,
  runExtractor,
  type RunPlan,
  type RunState,
} from "../../lib/extractors/run/run-extractor";
import { siteDocuments } from "../../lib/extractors/run/site-documents";
import { withBenchmark } from "../../lib/formats/benchmark/read";
import { parseJson } from "../../lib/formats/json-text";
import { isObject } from "../../lib/json/value";
import { MAX_REPEATS } from "../../lib/submissions/repeats";
import { numberFlag, print, printError, readArguments, required, usageError } from "./command";
import { interruptible } from "./interruptible";

const MODEL_FLAGS = {
  structured: { type: "boolean" },
  citations: { type: "boolean" },
  confidence: { type: "boolean" },
  input: { type: "string" },
  "input-price": { type: "string" },
  "output-price": { type: "string" },
  "cached-price": { type: "string" },
  "cache-write-price": { type: "string" },
  "max-output-tokens": { type: "string" },
  temperature: { type: "string" },
  "provider-options": { type: "string" },
  "base-url": { type: "string" },
} as const;

const FLAGS = {
  ...MODEL_FLAGS,
  extractor: { type: "string" },
  out: { type: "string" },
  repeat: { type: "string" },
  limit: { type: "string" },
  concurrency: { type: "string" },
  "max-cost": { type: "string" },
  timeout: { type: "string", default: "1800" },
  "retry-failed": { type: "boolean" },
  "dry-run": { type: "boolean" },
} as const;

const IDS_SHOWN = 10;
const COUNT = { whole: true, least: 1 };
// Past some 24 days, a timer fires at once.
const MAX_TIMEOUT = 1_000_000;

type Values = ReturnType<typeof readArguments<typeof FLAGS>>["values"];

function readPrices(values: Values): ModelOptions["prices"] {
  const prices = (
    ["input-price", "output-price", "cached-price", "cache-write-price"] as const
  ).map((flag) => numberFlag(values[flag], `--${flag}`));
  const [input, output, cached, cacheWrite] = prices;
  if (input !== undefined && output !== undefined) return { input, output, cached, cacheWrite };
  if (prices.every((price) => price === undefined)) return undefined;
  throw usageError(
    "A cost needs both --input-price and --output-price, in dollars per million tokens.",
  );
}

function readProviderOptions(text: string | undefined): ModelOptions["providerOptions"] {
  if (text === undefined) return undefined;
  const parsed = parseJson(text, "--provider-options");
  if (!parsed.broken && isObject(parsed.value))
    return parsed.value as ModelOptions["providerOptions"];
  throw usageError(
    `--provider-options must be a JSON object, such as '{"reasoningEffort": "low"}'.`,
  );
}

function readOptions(values: Values): ModelOptions {
  const { input, structured, citations, confidence } = values;
  if (input !== undefined && input !== "pdf" && input !== "text")
    throw usageError("--input must be pdf or text.");
  return {
    input,
    structured,
    citations,
    confidence,
    prices: readPrices(values),
    maxOutputTokens: numberFlag(values["max-output-tokens"], "--max-output-tokens", COUNT),
    temperature: numberFlag(values.temperature, "--temperature"),
    providerOptions: readProviderOptions(values["provider-options"]),
    baseUrl: values["base-url"],
    timeoutSeconds: Math.min(MAX_TIMEOUT, numberFlag(values.timeout, "--timeout", { least: 0.1 })!),
    onNotice: printError,
  };
}

function describePassedOver({ passedOver }: DocumentList): string[] {
  return [...passedOver].map(([reason, ids]) => {
    const more = ids.length > IDS_SHOWN ? ` and ${ids.length - IDS_SHOWN} more` : "";
    return `Passed over, since ${reason}: ${ids.slice(0, IDS_SHOWN).join(", ")}${more}.`;
  });
}

function describePlan({ waiting, costPerPage }: RunPlan, list: DocumentList, name: string) {
  const pages = waiting.reduce((sum, document) => sum + (document.pages ?? 0), 0);
  const uncounted = waiting.some((document) => !document.pages);
  const done = list.documents.length - waiting.length;
  return [
    `To run with ${name}: ${plural(waiting.length, "document")}, ${uncounted ? "at least " : ""}${plural(pages, "page")}.`,
    done && `Already in the file: ${plural(done, "document")}.`,
    ...describePassedOver(list),
    list.passedOver.size && "A document that is passed over gets no line, and scores zero.",
    pages &&
      costPerPage &&
      `At the cost per page so far, this will cost about ${dollars(pages * costPerPage)}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

function describeState({ done, total, failed, costUsd }: RunState): string {
  return `${done} of ${total}, ${failed} failed, ${costUsd === null ? "cost unknown" : dollars(costUsd)}`;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, ["BENCHMARK"], FLAGS);
  const [source] = positionals;
  const name = required(values.extractor, "--extractor");
  const out = required(values.out, "--out");
  if (!/\.(jsonl?|ndjson)$/i.test(out))
    throw usageError("--out is a JSON Lines file: end its name in .jsonl.");
  const limit = numberFlag(values.limit, "--limit", COUNT);
  const repeats = numberFlag(values.repeat, "--repeat", COUNT);
  if (repeats && repeats > MAX_REPEATS) throw usageError(`--repeat is at most ${MAX_REPEATS}.`);
  const files = repeats ? repeatFiles(out, repeats) : [out];
  const maxCost = numberFlag(values["max-cost"], "--max-cost");
  const concurrency = numberFlag(values.concurrency, "--concurrency", COUNT) ?? 4;
  const retryFailed = values["retry-failed"];
  const options = readOptions(values);

  const { extractor, kind } = await chooseExtractor(name, options);
  const misplaced = kind !== "model" && Object.keys(MODEL_FLAGS).find((flag) => flag in values);
  if (misplaced) throw usageError(`--${misplaced} applies only to a model.`);
  if (maxCost !== undefined && kind !== "baseline" && !options.prices)
    throw usageError("--max-cost needs a model with --input-price and --output-price.");

  /** Returns whether the next repeat may start. */
  async function runInto(file: string, list: DocumentList): Promise<boolean> {
    const heading = repeats
      ? `Repeat ${files.indexOf(file) + 1} of ${repeats}, into ${file}.\n`
      : "";
    const describe = (plan: RunPlan) => heading + describePlan(plan, list, extractor.name);
    if (values["dry-run"]) {
      print(describe(await planRun(extractor, list.documents, file, retryFailed)));
      return true;
    }

    const others = maxCost === undefined ? [] : files.filter((each) => each !== file);
    const otherLines = await linesIn(others, extractor);
    let isInterrupted = false;
    const result = await interruptible((stop) =>
      runExtractor(extractor, list.documents, file, {
        concurrency: kind === "baseline" ? 1 : concurrency,
        maxCost,
        otherLines,
        retryFailed,
        stop,
        onPlan: (plan) => printError(describe(plan)),
        onProgress: (state, { id, failed, error }) =>
          printError(
            `[${describeState(state)}] ${id}${failed ? `: ${error ?? "the answer is not JSON"}` : ""}`,
          ),
      }).finally(() => (isInterrupted = stop.aborted && file !== files.at(-1))),
    );
    if (isInterrupted) result.stopped = "interrupted";
    print(`${file}: ${describeState(result)}.`);
    if (result.unenforced)
      printError(
        `The schema was not enforced for ${plural(result.unenforced, "document")}. Their lines say why.`,
      );
    if (result.unmeteredUsd)
      printError(
        `Requests that timed out or broke off may have cost another ${dollars(result.unmeteredUsd)}, which --max-cost counts.`,
      );
    const unfinished =
      (result.stopped === "cost" &&
        "Stopped at --max-cost, which the next document might pass. Run again with a higher one to go on.") ||
      (result.stopped === "interrupted" && "Interrupted. Run the same command again to go on.") ||
      (result.retryable &&
        `The provider was unavailable for ${plural(result.retryable, "document")}. Run again.`) ||
      (result.failed && "To run the failed documents again, add --retry-failed.");
    if (unfinished) printError(unfinished);
    if (result.stopped === "interrupted") process.exitCode = 130;
    else if (result.retryable) process.exitCode = 1;
    return !result.stopped;
  }

  async function runOn(list: DocumentList): Promise<void> {
    if (!list.documents.length)
      throw new UserError(
        "bad_input",
        ["No document of this benchmark can be run.", ...describePassedOver(list)].join("\n"),
      );
    for (const file of files) if (!(await runInto(file, list))) break;
  }

  if (/^https?:\/\//i.test(source))
    await runOn(await siteDocuments(source, extractor, limit, printError));
  else
    await withBenchmark(source, async (benchmark) =>
      runOn(await folderDocuments(benchmark, extractor, limit)),
    );
}
