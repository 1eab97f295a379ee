export { generateBenchmark, runBaseline } from "./generate";
export { auditGold, compareGold, countReviewed, editGold, exportSidecar } from "./gold";
export { prepareBenchmark } from "./prepare-benchmark";
