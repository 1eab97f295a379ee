import { folderOf, lastStep, loose, parentOf } from "../disk/paths";
import { isTruthName } from "../entries/key-names";
import { withoutExtension } from "../disk/file-kinds";
import { HARNESS_MANIFEST, packingOf, type SourceFile } from "../disk/files";
import { isWorkbook } from "../sheets/table";
import { documentFinder, SIDECAR, type Named } from "./document-files";
import { isInDocumentFolder, isProjectFile, roleOf, sortFiles } from "./plain/parts";

// What can be told about a benchmark's files from their names, before any is fetched or unpacked.

const HARNESS_FILE = /^((?:.*\/)?)tasks\/[^/]+\/(?:environment|solution|tests)\//;

/**
 * LlamaIndex's repository repeats every document under `tasks/`, beside its rows, for another
 * harness. That copy would pass for sidecars.
 */
export function withoutHarnessCopy<T extends Named>(files: T[]): T[] {
  const withRows = new Set(
    files.flatMap(({ name }) => (name.endsWith(".jsonl") ? folderOf(name) : [])),
  );
  const roots = new Set(files.flatMap(({ name }) => HARNESS_FILE.exec(name)?.[1] ?? []));
  const isCopy = (name: string) => {
    const root = /^((?:.*?\/)??)tasks\//.exec(name)?.[1];
    return root !== undefined && roots.has(root) && withRows.has(root);
  };
  return files.filter(({ name }) => !isCopy(name) && lastStep(name) !== HARNESS_MANIFEST);
}

/** Tells the files that a schema or ground truth is about. */
function documentTest(files: SourceFile[]): (file: SourceFile) => boolean {
  const parts = sortFiles(files);
  const sidecars = files.filter(({ name }) => SIDECAR.test(name));
  const stems = new Set([
    ...sidecars.map(({ name }) => loose(lastStep(name).replace(SIDECAR, ""))),
    ...parts.flatMap(({ role, key }) =>
      role === "gold" || role === "schema" ? loose(lastStep(key)) : [],
    ),
  ]);
  const folders = new Set(parts.flatMap(({ role, key }) => (role === "folder gold" ? key : [])));
  const hasTable = parts.some(({ role }) => role === "gold table");
  return ({ name }) =>
    stems.has(loose(withoutExtension(lastStep(name)))) ||
    (name.includes("/") && folders.has(parentOf(name))) ||
    (hasTable && isInDocumentFolder(name));
}

/** The files to unpack. An archive that is a document stays whole. */
export function archivesAmong(files: SourceFile[]): Set<SourceFile> {
  const packed = files.filter(packingOf);
  const isDocument = packed.length ? documentTest(files) : () => false;
  return new Set(packed.filter((file) => !isDocument(file)));
}

/** Among more workbooks than this, those that no name marks as ground truth are documents. */
const FEW_WORKBOOKS = 3;

/** The workbooks that could hold a benchmark's ground truth. */
export function truthWorkbooks(files: SourceFile[]): SourceFile[] {
  const workbooks = files.filter(({ name }) => isWorkbook(name));
  const isDocument = workbooks.length ? documentTest(files) : () => false;
  const isNamed = ({ name }: SourceFile) =>
    withoutExtension(name).split("/").slice(-2).some(isTruthName);
  const others = workbooks.filter((file) => !isNamed(file) && !isDocument(file));
  return [...workbooks.filter(isNamed), ...(others.length <= FEW_WORKBOOKS ? others : [])];
}

/**
 * What is worth downloading to read a benchmark. Data sets often hold the same content again as
 * Parquet or page images, so other kinds of file come only where they can be documents or gold.
 */
export function benchmarkFiles<T extends Named>(listed: T[]): T[] {
  const files = withoutHarnessCopy(listed);
  const findDocument = documentFinder(files.filter(({ name }) => !SIDECAR.test(name)));
  const besideSidecars = new Set(
    files.map(({ name }) => SIDECAR.test(name) && findDocument(name.replace(SIDECAR, ""))),
  );
  const isPlain = files.some(({ name }) => roleOf(name)?.endsWith("schema"));
  const isPlainPart = (name: string) =>
    roleOf(name) === "document"
      ? !isProjectFile(name) && !/\.(parquet|arrow)$/i.test(name)
      : roleOf(name) !== undefined;
  return files.filter(
    (file) =>
      /\.(json|jsonl|pdf|zip|gz)$/i.test(file.name) ||
      besideSidecars.has(file) ||
      (isPlain && isPlainPart(file.name)),
  );
}
