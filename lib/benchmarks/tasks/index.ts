export { generateBenchmark, runBaseline } from "./generate";
export {
  auditGold,
  compareGold,
  countReviewed,
  editGold,
  exportSidecar,
  rereadFlags,
} from "./gold";
export { prepareBenchmark } from "./prepare-benchmark";
export { blankOutput, exportSchema, showSchema } from "./schemas";
