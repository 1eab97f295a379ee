export { readSigns, writeConventions } from "./conventions";
export { copyDocument } from "./copy-document";
export { readOwnFiles } from "./read-files";
export { countReviewed, reviseDocument } from "./revise-document";
export { replaceSchema, setFieldRules } from "./schemas";
