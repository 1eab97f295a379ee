export { compareSystems } from "./compare-systems";
export { listSchemaFields, previewFieldRules, setFieldRules } from "./field-rules";
export { findTypes } from "./find-types";
export { editValues, listValues } from "./gold-values";
export { readOwnFiles } from "./read-files";
