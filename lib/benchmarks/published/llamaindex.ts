import type { ReportedFigures, ReportedResult } from "../../formats/reported";

export const LLAMAINDEX_SOURCE =
  "the leaderboard of run-llama/ExtractBench at commit 0aa76ce (arXiv 2607.29677)";

/** Scores are percentages, cost is dollars a page, latency is seconds a document. */
type Figures = [
  valueF1: number,
  wordF1: number,
  pageF1: number,
  cost: number | null,
  precision?: number,
  recall?: number,
  latency?: number,
];

const SYSTEMS: ({ system: string; category: string } & Record<
  "all" | "short" | "medium" | "long",
  Figures
>)[] = [
  {
    system: "LlamaExtract Agentic Plus",
    category: "LlamaExtract",
    all: [95.59, 46.43, 84.92, 0.0811],
    short: [96.56, 43.74, 89.7, 0.0831, 96.59, 96.54, 110.7],
    medium: [93.34, 54.01, 72.25, 0.0771, 93.95, 92.8, 197.7],
    long: [94.41, 54.67, 87.14, 0.075, 94.32, 94.54, 587.5],
  },
  {
    system: "Codex (GPT-5.5)",
    category: "Coding Agents",
    all: [93.57, 0, 0, 0.2783],
    short: [95.68, 0, 0, 0.3579, 96.01, 95.51, 70.3],
    medium: [91.15, 0, 0, 0.1214, 93.64, 90.16, 82.6],
    long: [78.88, 0, 0, 0.0434, 94.03, 78.58, 122],
  },
  {
    system: "Reducto Deep Extract",
    category: "Specialized APIs",
    all: [90.44, 43.3, 71.71, 0.3444],
    short: [94.2, 42.84, 72.6, 0.3798, 94.09, 94.38, 206.5],
    medium: [80.47, 45.57, 70.42, 0.2312, 80.78, 80.2, 293.7],
    long: [92.01, 41.13, 67.28, 0.5058, 91.98, 92.06, 591.7],
  },
  {
    system: "LlamaExtract Agentic",
    category: "LlamaExtract",
    all: [89.55, 44.14, 66.12, 0.0312],
    short: [92.03, 42.3, 69.73, 0.0312, 91.44, 92.83, 94.3],
    medium: [85.41, 50.47, 56.59, 0.0312, 89.37, 84.33, 129.9],
    long: [78.62, 45.68, 67.6, 0.0312, 82.54, 77.19, 506.4],
  },
  {
    system: "Qwen3.6 35B",
    category: "OSS",
    all: [87.33, 0, 0, null],
    short: [93.11, 0, 0, null, 93.22, 93.27, 69.6],
    medium: [84.85, 0, 0, null, 85.48, 84.29, 141.8],
    long: [26.75, 0, 0, null, 50.96, 25.71, 179.3],
  },
  {
    system: "Claude Code (Opus 4.8)",
    category: "Coding Agents",
    all: [87.09, 0, 0, 0.1617],
    short: [90.08, 0, 0, 0.2144, 90.17, 90.2, 70.2],
    medium: [79.21, 0, 0, 0.0823, 79.8, 78.94, 157.9],
    long: [88.07, 0, 0, 0.0338, 89.38, 87.54, 315.5],
  },
  {
    system: "LlamaExtract Cost-Effective",
    category: "LlamaExtract",
    all: [86.78, 40.43, 64.15, 0.01],
    short: [90.77, 40.2, 68.9, 0.01, 91.24, 90.63, 105.7],
    medium: [80.12, 42.3, 53.73, 0.01, 85.48, 79.22, 205],
    long: [69.17, 36.67, 56.55, 0.01, 80.73, 63.41, 510.4],
  },
  {
    system: "Extend (Max Context)",
    category: "Specialized APIs",
    all: [86.29, 25.08, 48.87, 0.1],
    short: [91.98, 33.91, 61.71, 0.1, 92.05, 91.94, 81.9],
    medium: [78.78, 0.2, 27.68, 0.1, 77.41, 80.87, 125.7],
    long: [51.33, 0.02, 0.02, 0.1, 51.21, 51.45, 154.9],
  },
  {
    system: "Datalab (Accurate + Balanced)",
    category: "Specialized APIs",
    all: [85.7, 2.02, 48.5, 0.035],
    short: [89.4, 2.67, 56.9, 0.035, 89.68, 89.57, 246.5],
    medium: [85.08, 0.24, 38.55, 0.035, 85.52, 84.7, 378.4],
    long: [42.04, 0, 0.01, 0.035, 42.02, 42.05, 479.7],
  },
  {
    system: "NuExtract3",
    category: "OSS",
    all: [82.35, 0, 0, null],
    short: [88.06, 0, 0, null, 87.86, 88.58, 51.7],
    medium: [76.76, 0, 0, null, 79.28, 76.01, 119.5],
    long: [37.72, 0, 0, null, 47.68, 35.82, 225.1],
  },
  {
    system: "Google Gemini 3.5 Flash",
    category: "Commercial VLM",
    all: [79.84, 0, 0, 0.01],
    short: [87.87, 0, 0, 0.0118, 88.17, 87.7, 14],
    medium: [69.76, 0, 0, 0.0069, 75.13, 69.34, 36.7],
    long: [27.9, 0, 0, 0.0024, 83.72, 26.49, 22.8],
  },
  {
    system: "Lift Datalab 9B",
    category: "OSS",
    all: [77.31, 0, 0, null],
    short: [87.17, 0, 0, null, 87.43, 87.17, 70.9],
    medium: [62.59, 0, 0, null, 65.07, 62.35, 286.6],
    long: [25.26, 0, 0, null, 37.44, 24.19, 140.4],
  },
  {
    system: "OpenAI GPT-5.4 Nano",
    category: "Commercial VLM",
    all: [74.9, 0, 0, 0.0021],
    short: [77.43, 0, 0, 0.0025, 77.36, 78.2, 23.5],
    medium: [76.37, 0, 0, 0.0012, 80.27, 75.52, 63.8],
    long: [35.81, 0, 0, 0.0005, 71.17, 33.72, 184.3],
  },
  {
    system: "Gemma4 26B",
    category: "OSS",
    all: [66.24, 0, 0, null],
    short: [80.55, 0, 0, null, 81.2, 80.19, 137],
    medium: [40.47, 0, 0, null, 41.64, 40.63, 287.8],
    long: [12.16, 0, 0, null, 12.49, 11.88, 561.2],
  },
];

const fraction = (percentage: number | undefined) =>
  percentage === undefined ? null : Math.round(percentage * 100) / 10_000;

function toFigures([
  valueF1,
  wordF1,
  pageF1,
  costPerPage,
  precision,
  recall,
  latency,
]: Figures): ReportedFigures {
  return {
    valueF1: fraction(valueF1),
    precision: fraction(precision),
    recall: fraction(recall),
    wordF1: fraction(wordF1),
    pageF1: fraction(pageF1),
    costPerPage,
    latencySeconds: latency ?? null,
  };
}

export const LLAMAINDEX_RESULTS: ReportedResult[] = SYSTEMS.map(
  ({ system, category, all, short, medium, long }) => ({
    system,
    category,
    slices: {
      "": toFigures(all),
      "length:short": toFigures(short),
      "length:medium": toFigures(medium),
      "length:long": toFigures(long),
    },
  }),
);
