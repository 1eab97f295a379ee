import { MAX_INSTRUCTIONS } from "../../lib/formats/benchmark/plain/instructions";
import { readFileSync } from "node:fs";
import { count, dollars, plural } from "../../lib/display";
import { UserError } from "../../lib/errors";
import { chooseExtractor, type ExtractorOptions } from "../../lib/extractors/choose";
import { describePassedOver, describePlan, describeState } from "../../lib/extractors/run/describe";
import { folderDocuments, type DocumentList } from "../../lib/extractors/run/documents";
import { planRun, type RunPlan } from "../../lib/extractors/run/plan";
import { PredictionsFile } from "../../lib/extractors/run/predictions-file";
import { repeatFiles, spentIn } from "../../lib/extractors/run/repeats";
import type { RunResult } from "../../lib/extractors/run/run-documents";
import { runExtractor } from "../../lib/extractors/run/run-extractor";
import { siteDocuments } from "../../lib/extractors/run/site-documents";
import { withBenchmark } from "../../lib/formats/benchmark/read";
import { parseJson } from "../../lib/formats/parsing/json-text";
import { decodeText } from "../../lib/formats/parsing/text";
import { isObject } from "../../lib/json/value";
import { MAX_REPEATS } from "../../lib/submissions/repeats";
import { numberFlag, print, printError, readArguments, required, usageError } from "./command";
import { interruptible } from "./interruptible";

const MODEL_FLAGS = {
  structured: { type: "boolean" },
  input: { type: "string" },
  "input-price": { type: "string" },
  "output-price": { type: "string" },
  "cached-price": { type: "string" },
  "cache-write-price": { type: "string" },
  "max-output-tokens": { type: "string" },
  temperature: { type: "string" },
  "provider-options": { type: "string" },
} as const;

const SERVICE_FLAGS = { "page-price": { type: "string" } } as const;

const PAID_FLAGS = {
  citations: { type: "boolean" },
  confidence: { type: "boolean" },
  "base-url": { type: "string" },
} as const;

const FLAGS = {
  ...MODEL_FLAGS,
  ...SERVICE_FLAGS,
  ...PAID_FLAGS,
  instructions: { type: "string" },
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

const NOTHING_TO_RUN = "No document of this benchmark can be run.";
const COUNT = { whole: true, least: 1 };
// Past some 24 days, a timer fires at once.
const MAX_TIMEOUT = 1_000_000;

type Values = ReturnType<typeof readArguments<typeof FLAGS>>["values"];

function readPrices(values: Values): ExtractorOptions["prices"] {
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

function readProviderOptions(text: string | undefined): ExtractorOptions["providerOptions"] {
  if (text === undefined) return undefined;
  const parsed = parseJson(text, "--provider-options");
  if (!parsed.broken && isObject(parsed.value))
    return parsed.value as ExtractorOptions["providerOptions"];
  throw usageError(
    `--provider-options must be a JSON object, such as '{"reasoningEffort": "low"}'.`,
  );
}

function readOptions(values: Values): ExtractorOptions {
  const { input, structured, citations, confidence } = values;
  if (input !== undefined && input !== "pdf" && input !== "text")
    throw usageError("--input must be pdf or text.");
  return {
    input,
    structured,
    citations,
    confidence,
    prices: readPrices(values),
    pagePrice: numberFlag(values["page-price"], "--page-price"),
    maxOutputTokens: numberFlag(values["max-output-tokens"], "--max-output-tokens", COUNT),
    temperature: numberFlag(values.temperature, "--temperature"),
    providerOptions: readProviderOptions(values["provider-options"]),
    baseUrl: values["base-url"],
    timeoutSeconds: Math.min(MAX_TIMEOUT, numberFlag(values.timeout, "--timeout", { least: 0.1 })!),
    onNotice: printError,
  };
}

function readInstructions(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    throw usageError(`--instructions names a text file, and ${path} cannot be read.`);
  }
  const text = decodeText(bytes, path).trim();
  if (text && text.length <= MAX_INSTRUCTIONS) return text;
  throw usageError(`${path} must hold from 1 to ${count(MAX_INSTRUCTIONS)} characters.`);
}

function checkFlags(values: Values, kind: string): void {
  const rules = [
    [MODEL_FLAGS, ["model"], "a model"],
    [SERVICE_FLAGS, ["service"], "a service"],
    [PAID_FLAGS, ["model", "service"], "a model or a service"],
    [{ instructions: true }, ["model", "service", "command"], "a model, a service or a program"],
  ] as const;
  for (const [flags, kinds, whom] of rules) {
    const given = Object.keys(flags).find((flag) => flag in values);
    if (given && !kinds.some((each) => each === kind))
      throw usageError(`--${given} applies only to ${whom}.`);
  }
}

/** What is left to do, if anything. */
function nextStep(result: RunResult): string | undefined {
  const { stopped, openJobs, capNeeded, retryable, failed } = result;
  if (stopped === "interrupted") return "Interrupted. Run the same command again to go on.";
  if (openJobs)
    return `The service still has ${plural(openJobs, "paid job")}. Run again to collect.`;
  if (stopped === "cost") {
    const why = capNeeded
      ? `: another document could bring the total to ${dollars(capNeeded)}`
      : "";
    return `Stopped at --max-cost${why}. Run again with a higher one to go on.`;
  }
  if (retryable)
    return `The provider was unavailable for ${plural(retryable, "document")}. Run again.`;
  return failed ? "To run the failed documents again, add --retry-failed." : undefined;
}

function report(file: string, result: RunResult): void {
  const { stopped, unenforced, unmeteredUsd, openJobs, retryable } = result;
  print(`${file}: ${describeState(result)}.`);
  if (unenforced)
    printError(
      `The schema was not enforced for ${plural(unenforced, "document")}. Their lines say why.`,
    );
  if (unmeteredUsd)
    printError(
      `Requests that gave no usage may have cost up to ${dollars(unmeteredUsd)} more, which --max-cost counts.`,
    );
  const next = nextStep(result);
  if (next) printError(next);
  if (stopped === "interrupted") process.exitCode = 130;
  else if (openJobs || (retryable && !stopped)) process.exitCode = 1;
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
  const asked = {
    retryFailed: values["retry-failed"],
    instructions: readInstructions(values.instructions),
  };
  const options = readOptions(values);

  const { extractor, kind } = await chooseExtractor(name, options);
  checkFlags(values, kind);
  if (maxCost !== undefined && kind !== "baseline" && !extractor.provider?.prices)
    throw usageError(
      "--max-cost needs prices: a service, a listed model, or --input-price and --output-price.",
    );
  if (!values["dry-run"]) extractor.checkAccess?.();

  /** Returns whether the next repeat may start. */
  async function runInto(file: string, list: DocumentList): Promise<boolean> {
    const heading = repeats
      ? `Repeat ${files.indexOf(file) + 1} of ${repeats}, into ${file}.\n`
      : "";
    const describe = (plan: RunPlan) => heading + describePlan(plan, list, extractor);
    if (values["dry-run"]) {
      await PredictionsFile.with(file, extractor.name, async (store) =>
        print(describe(await planRun(extractor, list.documents, store, asked))),
      );
      return true;
    }

    const others = maxCost === undefined ? [] : files.filter((each) => each !== file);
    const spentElsewhere = await spentIn(others, extractor);
    let isInterrupted = false;
    const result = await interruptible((stop) =>
      runExtractor(extractor, list.documents, file, {
        concurrency: kind === "baseline" ? 1 : concurrency,
        maxCost,
        spentElsewhere,
        ...asked,
        stop,
        onNotice: printError,
        onPlan: (plan) => printError(describe(plan)),
        onProgress: (state, { id, failed, error }) =>
          printError(
            `[${describeState(state)}] ${id}${failed ? `: ${error ?? "the answer is not JSON"}` : ""}`,
          ),
      }).finally(() => (isInterrupted = stop.aborted && file !== files.at(-1))),
    );
    if (isInterrupted) result.stopped = "interrupted";
    if (!result.total) throw new UserError("bad_input", NOTHING_TO_RUN);
    report(file, result);
    return !result.stopped;
  }

  async function runOn(list: DocumentList): Promise<void> {
    if (!list.documents.length)
      throw new UserError(
        "bad_input",
        [NOTHING_TO_RUN, ...describePassedOver(list.passedOver)].join("\n"),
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
