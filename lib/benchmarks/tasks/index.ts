export { generateBenchmark, runBaseline } from "./generate";
export {
  auditGold,
  compareGold,
  countReviewed,
  editGold,
  exportSidecars,
  rereadFlags,
} from "./gold";
export { prepareBenchmark } from "./prepare-benchmark";
export { blankOutputs, exportSchemas, showSchema } from "./schemas";
