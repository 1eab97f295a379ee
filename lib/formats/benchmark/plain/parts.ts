import { extensionOf, kindOf, withoutExtension } from "../../disk/file-kinds";
import type { SourceFile } from "../../disk/files";
import { lastStep, parentOf } from "../../disk/paths";
import { isJson } from "../document-files";

const folders = (names: string) => new RegExp(`^(?:${names})$`, "i");
const GOLD_FOLDER = folders("gold|labels|ground[-_ ]?truth|expected");
const SCHEMA_FOLDER = folders("schemas?");
const DOCUMENT_FOLDER = folders("documents|docs|inputs?|files|pdfs?|images|scans");
const RUN_FOLDER = folders("results|predictions|outputs|runs|node_modules");

const GOLD = "(?:gold|ground[-_ ]?truth|expected|labels)";
const FOLDER_GOLD = new RegExp(`^${GOLD}\\.json$`, "i");
const GOLD_TABLE = new RegExp(`^${GOLD}\\.(?:jsonl|ndjson|csv|tsv|xlsx|xls|ods|numbers)$`, "i");
const NAMED_GOLD = new RegExp(`\\.${GOLD}\\.json$`, "i");
const NAMED_SCHEMA = /\.schema\.json$/i;
const LISTING = /^(?:sources|documents|metadata|manifest)\.(?:json|jsonl|csv|tsv)$/i;
const PROJECT_FILE =
  /^(?:readme|licen[cs]e|changelog|contributing|citation|notice|notes|sources|requirements|makefile)(?:\.|$)|\.(?:py|ipynb|sh|[cm]?[jt]s|toml|ya?ml|lock|log)$/i;

export type Role =
  /** `schema.json`: for the document that its folder names, or for all below it. */
  | "folder schema"
  | "schema"
  /** `ID/gold.json`. */
  | "folder gold"
  | "gold"
  | "gold table"
  | "listing"
  | "document";

/** A file of a benchmark in the plain layout, known by its name alone. */
export interface Part {
  role: Role;
  file: SourceFile;
  /**
   * The document that it is about, as a path without an extension and without the folders that only
   * sort files by role. `set/gold/a.json` and `set/documents/a.pdf` are both `set/a`.
   */
  key: string;
}

const foldersOf = (name: string) => name.split("/").slice(0, -1);

export const isInDocumentFolder = (name: string) =>
  foldersOf(name).some((folder) => DOCUMENT_FOLDER.test(folder));

/** A README, a script or the like: a document only if gold or a schema names it. */
export const isProjectFile = (name: string) => PROJECT_FILE.test(lastStep(name));

export const isGold = ({ role }: Part) => role.includes("gold");

/** The innermost folder that says what its files are. */
function folderRole(name: string): "gold" | "schema" | "document" | "run" | undefined {
  for (const folder of foldersOf(name).reverse()) {
    if (GOLD_FOLDER.test(folder)) return "gold";
    if (SCHEMA_FOLDER.test(folder)) return "schema";
    if (DOCUMENT_FOLDER.test(folder)) return "document";
    if (RUN_FOLDER.test(folder)) return "run";
  }
}

export const isInRunFolder = (name: string) => folderRole(name) === "run";

export function roleOf(name: string): Role | undefined {
  const base = lastStep(name);
  const folder = folderRole(name);
  // Excel keeps a lock file beside an open workbook.
  if (folder === "run" || base.startsWith("~$")) return undefined;
  if (/^schema\.json$/i.test(base)) return "folder schema";
  if (NAMED_SCHEMA.test(base)) return "schema";
  if (FOLDER_GOLD.test(base)) return "folder gold";
  if (GOLD_TABLE.test(base)) return "gold table";
  if (NAMED_GOLD.test(base)) return "gold";
  if (LISTING.test(base)) return "listing";
  if (/^benchmark\.json$/i.test(base)) return undefined;
  if (folder === "gold" || folder === "schema") {
    if (/\.json$/i.test(base)) return folder;
    // Documents are given out even where answers are hidden, and any other file here may hold some.
    return kindOf(extensionOf(base)) === "other" ? undefined : "document";
  }
  // So may JSON, unless its place says that it is a document.
  const isDocument = !isJson(base) || folder === "document" || /^(document|input)\./i.test(base);
  return isDocument ? "document" : undefined;
}

export const withoutRoleFolders = (steps: string[]) =>
  steps.filter(
    (folder) => ![GOLD_FOLDER, SCHEMA_FOLDER, DOCUMENT_FOLDER].some((kind) => kind.test(folder)),
  );

function documentKeyOf(name: string, role: Role): string {
  const steps = withoutRoleFolders(foldersOf(name));
  const base = lastStep(name).replace(NAMED_SCHEMA, ".json").replace(NAMED_GOLD, ".json");
  // Tools often add ".json" to a document's whole name.
  const stem = withoutExtension(base.replace(/\.(?:pdf|png|jpe?g|tiff?)(?=\.json$)/i, ""));
  if (["schema", "gold", "document"].includes(role)) steps.push(stem);
  return steps.join("/").normalize("NFC");
}

/** `name` stands in for the file's own, where a folder in that says nothing of the document. */
export const toPart = (file: SourceFile, role: Role, name = file.name): Part => ({
  role,
  file,
  key: documentKeyOf(name, role),
});

export function sortFiles(files: SourceFile[]): Part[] {
  return files.flatMap((file) => {
    const role = roleOf(file.name);
    return role ? toPart(file, role) : [];
  });
}

/**
 * A schema with a name of its own serves many documents if no document has that name, and it is
 * either named after their folder or the only schema there is.
 */
export function withSharedSchemas(parts: Part[]): Part[] {
  const others = parts.filter(({ role }) => !role.endsWith("schema") && role !== "listing");
  const keys = new Set(others.map(({ key }) => key));
  const stems = new Set(others.map(({ key }) => lastStep(key)));
  const folders = new Set(others.map(({ key }) => parentOf(key)));
  const isOnly = parts.filter(({ role }) => role.endsWith("schema")).length === 1;
  const hasOthers = others.some(({ file }) => !isProjectFile(file.name));
  return parts.map((part) => {
    if (part.role !== "schema" || keys.has(part.key)) return part;
    if (folders.has(part.key)) return { ...part, role: "folder schema" };
    const servesAll = isOnly && hasOthers && !stems.has(lastStep(part.key));
    return servesAll ? { ...part, role: "folder schema", key: "" } : part;
  });
}
