// How many decisions it takes to reach a verdict without labels, and how often that is wrong.
import { join } from "node:path";
import { directoryOf } from "../../lib/evaluate/score-files";
import { loadDocument, readBenchmark } from "../../lib/formats/benchmark/read";
import { listPath, readBytes, type SourceFile } from "../../lib/formats/disk/files";
import { PredictionReader } from "../../lib/formats/predictions/read";
import type { Prediction } from "../../lib/formats/predictions/types";
import { toChunks } from "../../lib/store/packing";
import {
  check,
  favours,
  isWrong,
  lossOf,
  nearTie,
  withoutLabels,
  type Labelled,
  type Manner,
  type Unlabelled,
} from "../../lib/testing/checking";
import { hasSharedData, SHARED_DATA } from "../../lib/testing/shared-data";
import { readText } from "../../lib/truth/tasks/text";
import { printHeader, printRow, quantile } from "./measure";

const RUNS = Number(process.env.BENCH_RUNS ?? 40);

const DOCUBENCH = ["docupipe_high", "docupipe_standard", "gemini", "gpt", "extend", "claude"];

/** One run of each system. */
const LONGLISTBENCH = [
  "codex_gpt56_sol_run1_current_ocr_v2",
  "claude_opus48_full_current_ocr_v2",
  "reducto_deep_extract_v3_strict_contract",
  "codex_gpt56_luna_full_current_ocr_v2",
  "claude_fable5_full_current_ocr_v2",
  "bonsai_27b_together_page_pipeline_full",
];

const CAREFUL: Manner = { settlesAlike: "when right" };

const makerOf = (system: string) => system.split("_")[0];

const textOf = (file: SourceFile) =>
  readText({ file: toChunks(readBytes(file)), extension: file.name.split(".").at(-1)! });

/** Gives a way to draft the benchmark from any of the systems. */
async function readReal(folder: string, results: string, names: string[]) {
  const benchmark = readBenchmark(await listPath(join(SHARED_DATA, folder)));
  const predictions = new Map<string, Map<string, Prediction>>();
  for (const name of names) {
    const files = await listPath(join(SHARED_DATA, folder, results, name));
    const all = [...new PredictionReader(files, directoryOf(benchmark))];
    predictions.set(name, new Map(all.map((each) => [each.id, each])));
  }
  const documents: Omit<Labelled, "answers">[] = [];
  for (const entry of benchmark.entries) {
    const { document } = loadDocument(entry, benchmark.rulebook);
    documents.push({ document, text: entry.file && (await textOf(entry.file)) });
  }

  return function draftFrom(some: string[]): Unlabelled {
    const labelled = documents.map((each) => ({
      ...each,
      answers: some.map((name) => predictions.get(name)!.get(each.document.id)?.answer),
    }));
    const systems = some.map((name) => ({
      name,
      weight: 1 / some.filter((other) => makerOf(other) === makerOf(name)).length,
    }));
    return withoutLabels(labelled, systems, benchmark.rulebook);
  };
}

/** Each benchmark is checked `each` times, with as many seeds. */
function report(name: string, who: string, benchmarks: Unlabelled[], manner: Manner, each: number) {
  const results = benchmarks.flatMap((benchmark, at) =>
    Array.from({ length: each }, (_, run) => {
      const result = check(benchmark, `${name} ${at} ${run}`, manner);
      return { ...result, isWrong: isWrong(benchmark, result), loss: lossOf(benchmark, result) };
    }),
  );
  const decisions = results.map((result) => result.decisions);
  const figures = [quantile(decisions, 0.5), quantile(decisions, 0.9)];
  const verdicts = ["clear", "level"].map((verdict) => {
    const given = results.filter(({ estimate }) => estimate.verdict === verdict);
    return `${given.filter((result) => result.isWrong).length} of ${given.length}`;
  });
  const worst = Math.max(...results.map(({ loss }) => loss));
  printRow(name, who, results.length, ...figures, ...verdicts, (100 * worst).toFixed(2));
}

function subsetsOf(names: string[], size: number): string[][] {
  if (!size) return [[]];
  return names.flatMap((name, at) =>
    subsetsOf(names.slice(at + 1), size - 1).map((rest) => [name, ...rest]),
  );
}

function benchNearTies(): void {
  const tied = (gap: number) =>
    Array.from({ length: RUNS }, (_, at) => nearTie(`near ${gap} ${at}`, gap));
  const even = tied(0);
  const apart = tied(0.012);
  report("Made up, tied", "answers singly", even, { settlesAlike: "never" }, 2);
  report("Made up, 1.2 points apart", "answers singly", apart, { settlesAlike: "never" }, 2);
  const partial: Manner = {
    settlesAlike: "never",
    skips: (question) => favours("First")(question) && question.document % 3 === 0,
    prefers: favours("Second"),
  };
  report("Made up, 1.2 points apart", "favours the second", apart, partial, 2);
}

function reportManners(name: string, benchmark: Unlabelled): void {
  const few = Math.ceil(RUNS / 2);
  report(name, "settles habits that hold", [benchmark], CAREFUL, RUNS);
  report(name, "answers singly", [benchmark], { settlesAlike: "never" }, few);
  report(name, "settles every habit unread", [benchmark], { settlesAlike: "always" }, few);
}

async function benchDocuBench(): Promise<void> {
  const draftFrom = await readReal("docubench", "results", DOCUBENCH);
  reportManners("DocuBench, six", draftFrom(DOCUBENCH));
  for (const size of [2, 3]) {
    const subsets = subsetsOf(DOCUBENCH, size).map(draftFrom);
    const each = Math.ceil(RUNS / 10);
    report(`DocuBench, every ${size}`, "settles habits that hold", subsets, CAREFUL, each);
  }
}

async function benchLongLists(): Promise<void> {
  const draftFrom = await readReal("longlistbench", "benchmarks/results", LONGLISTBENCH);
  reportManners("LongListBench, six", draftFrom(LONGLISTBENCH));
}

export async function benchChecking(): Promise<void> {
  printHeader(
    "Systems",
    "The person",
    "Runs",
    "Median",
    "90th",
    "Wrong winners",
    "Wrongly level",
    "Worst loss",
  );
  benchNearTies();
  if (!hasSharedData) return console.log(`Skipped the real benchmarks: no ${SHARED_DATA}.`);
  await benchDocuBench();
  await benchLongLists();
}
