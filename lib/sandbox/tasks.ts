import { auditGold, compareGold, countReviewed, editGold, exportSidecar } from "./gold-tasks";
import { prepareBenchmark } from "./prepare-benchmark";
import { askQuestions, scoreBatch } from "./score-batch";
import { splitUpload } from "./split-upload";
import { generateBenchmark, runBaseline } from "./starter-tasks";
import { viewCells } from "./view-cells";

/** What a scoring process can do. No task touches the database. */
export const TASKS = {
  splitUpload,
  prepareBenchmark,
  scoreBatch,
  askQuestions,
  viewCells,
  auditGold,
  editGold,
  compareGold,
  countReviewed,
  exportSidecar,
  generateBenchmark,
  runBaseline,
};

export type Tasks = typeof TASKS;
