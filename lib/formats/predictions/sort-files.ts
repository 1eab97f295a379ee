// Which of an upload's files hold answers, and which only lie beside them.
import { extname } from "node:path/posix";
import { isTruthName, wordsOf } from "../entries/key-names";
import type { Entry, FormatContext } from "../entries/types";
import { withoutExtension } from "../disk/file-kinds";
import { isInside, type SourceFile } from "../disk/files";
import { groupBy } from "../../group-by";
import { askForSystem } from "../sheets/systems";
import { isAnySheet } from "../sheets/table";
import { holdsAnswer } from "./answer/find";
import { Shape } from "./answer/shape";
import { stated } from "./loose";
import { systemsIn } from "./systems";

const MAX_CHOICES = 30;

/** Fewer words than for keys, since documents and systems may be called anything. */
const TRUTH_WORD = /^(gold|golden|gt|truths?|groundtruth|expected|labels?)$/;

/** A word that the documents' own ids have says nothing about a file. */
function copyFinder(ids: string[]): (name: string) => boolean {
  let idWords: Set<string> | undefined;
  const isSign = (word = "") =>
    TRUTH_WORD.test(word) && !(idWords ??= new Set(ids.flatMap(wordsOf))).has(word);
  return (name) =>
    withoutExtension(name)
      .split("/")
      .some((step) => {
        const words = wordsOf(step);
        return (isSign(words[0]) || isSign(words.at(-1))) && isTruthName(step);
      });
}

/** A pick that is no folder or file may still be a system, in files of records or in a sheet. */
function pickedFiles(files: SourceFile[], context: FormatContext) {
  const { folder: picked } = context;
  const inside = picked ? files.filter(({ name }) => isInside(name, picked)) : files;
  if (!picked || inside.length) return { files: inside };
  const sheets = files.filter(({ name }) => isAnySheet(name));
  const others = files.filter(({ name }) => !isAnySheet(name));
  const systems = others.map((file) => systemsIn(file, context));
  const holding = others.filter((_, at) => systems[at]!.includes(picked));
  if (holding.length) return { files: holding, system: picked };
  if (sheets.length) return { files: sheets };
  const at = systems.findIndex(({ length }) => length > 0);
  throw askForSystem(others[at]?.name ?? "", systems[at] ?? [], picked);
}

/** Sheets are read after the other files, and copies of the ground truth only if nothing else is. */
export function sortUpload(files: SourceFile[], ids: string[], context: FormatContext) {
  const picked = pickedFiles(files, context);
  const isCopy = copyFinder(ids);
  const kindOf = ({ name }: SourceFile) => {
    if (isCopy(name)) return "copies";
    return isAnySheet(name) ? "sheets" : "usual";
  };
  const kinds = groupBy(picked.files, kindOf);
  return {
    /** The one whose records are to be read. */
    system: picked.system,
    usual: kinds.get("usual") ?? [],
    sheets: kinds.get("sheets") ?? [],
    copies: kinds.get("copies") ?? [],
  };
}

/** The document that a file, or a folder above it, is named after. */
const ownerOf = (name: string, context: FormatContext) =>
  context.matches(name)[0] ?? context.folderOwner(name) ?? "";

/** A document with several files may also have its schema, a log or a job's metadata among them. */
export function sideFileFinder(files: SourceFile[], context: FormatContext) {
  let byOwner: Map<string, SourceFile[]> | undefined;
  return (entry: Entry): boolean => {
    const isWholeFile = entry.isNamedByFolder || entry.name === entry.file;
    const isEmpty = !entry.isNamedByFolder && stated(entry.value) === undefined;
    if (!isWholeFile || isEmpty || entry.broken || entry.rows) return false;
    byOwner ??= groupBy(
      files.filter(({ name }) => /\.json$/i.test(name)),
      ({ name }) => ownerOf(name, context),
    );
    const id = ownerOf(entry.file, context);
    if (!id || (byOwner.get(id)?.length ?? 0) < 2) return false;
    return !holdsAnswer(entry, Shape.of(context.schemaOf(id)));
  };
}

/** The folders, or files, at which two runs' paths part, and those beside them that look like runs too. */
export function runsBeside(
  [first, second]: [string, string],
  files: SourceFile[],
  context: FormatContext,
): string[] {
  const steps = first.split("/");
  const others = second.split("/");
  const at = steps.findIndex((step, index) => step !== others[index]);
  if (at < 0) return [];
  const parent = steps.slice(0, at).join("/");
  const startOf = (name: string) => name.split("/", at + 1).join("/");
  const isOfDocument = !!ownerOf(second, context);

  function isOfRun(name: string): boolean {
    if (parent && !isInside(name, parent)) return false;
    if (extname(name) !== extname(second)) return false;
    const owner = ownerOf(name, context);
    if (!isOfDocument) return !owner;
    // One document's file is no run, but a folder of them is.
    return !!owner && startOf(name) !== name;
  }

  const names = files.map(({ name }) => name).filter(isOfRun);
  return [...new Set([first, second, ...names].map(startOf))].slice(0, MAX_CHOICES);
}
