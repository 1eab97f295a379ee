export { readSigns, writeConventions } from "./conventions";
export { copyDocument } from "./copy-document";
export { fieldsInFile } from "./fields-in-file";
export { readOwnFiles } from "./read-files";
export { countReviewed, reviseDocument } from "./revise-document";
export { addedFields, readFieldTable, replaceFields, setFieldRules } from "./schemas";
