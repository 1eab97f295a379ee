export { compareSystems } from "./compare-systems";
export { listSchemaFields, previewFieldRules, setFieldRules } from "./field-rules";
export { editValues, listValues } from "./gold-values";
export { readOwnFiles } from "./read-files";
