export { generateBenchmark, runBaseline } from "./generate";
export { prepareBenchmark } from "./prepare-benchmark";
export {
  blankOutputs,
  exportSchemas,
  listSchemaFields,
  outlineSchemas,
  showSchema,
} from "./schemas";
export { exportSidecars } from "./sidecars";
export { previewDocument } from "./preview";
export { isAnyDrafted } from "./drafted";
