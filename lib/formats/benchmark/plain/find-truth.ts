// Ground truth under no usual name: where the user picks it, or where only one reading is likely.
import { UserError, isUserError } from "../../../errors";
import { isObject, type Json } from "../../../json/value";
import { folderOf, lastStep, loose, parentOf } from "../../disk/paths";
import { isTruthKey, isTruthName } from "../../entries/key-names";
import { splitObjects } from "../../entries/split-objects";
import { withoutExtension } from "../../disk/file-kinds";
import { headOf, isInside, readBytes, type SourceFile } from "../../disk/files";
import { groupBy } from "../../../group-by";
import { parseJsonBytes } from "../../parsing/json-text";
import { startsLikeJson } from "../../predictions/answer/model-text";
import { isNameHeading } from "../../sheets/headings";
import { isAnySheet, readTables } from "../../sheets/table";
import { isJson } from "../document-files";
import { INFO_FILE } from "../info";
import { isGold, isInRunFolder, isProjectFile, toPart, type Part } from "./parts";

/** Files that could hold ground truth: one table, or a folder with a file for each document. */
interface Candidate {
  name: string;
  parts: Part[];
}

const MAX_PEEKED_BYTES = 8 << 20;
const MAX_PEEKED_FILES = 20;

const isLines = (name: string) => /\.(jsonl|ndjson)$/i.test(name);
const isJsonText = (file: SourceFile) =>
  /\.txt$/i.test(file.name) && startsLikeJson(headOf(file).toString());

/** A folder for ground truth says nothing of which document a file is about. */
function asGoldOfFolder(file: SourceFile, folder: string): Part {
  const name = `/${file.name}`.replace(`/${folder}/`, () => `/${folderOf(folder)}`);
  return toPart(file, "gold", name.slice(1));
}

function pickedParts(files: SourceFile[], picked: string): Part[] {
  const folder = picked.replaceAll("\\", "/").replace(/^\.\/|\/+$/g, "");
  const isTop = folder === ".";
  const inside = files.filter(({ name }) => (isTop ? !name.includes("/") : isInside(name, folder)));
  if (!inside.length)
    throw new UserError(
      "bad_input",
      `The files have no ground truth in "${picked}", which was picked.`,
    );
  return inside.map((file) => {
    if (isLines(file.name) || `/${file.name}`.endsWith(`/${folder}`))
      return toPart(file, "gold table");
    return isTop ? toPart(file, "gold") : asGoldOfFolder(file, folder);
  });
}

function candidatesAmong(files: SourceFile[], stems: Set<string>): Candidate[] {
  const byFolder = groupBy(files, ({ name }) => parentOf(name));
  return [...byFolder].flatMap(([folder, all]) => {
    const single = all.filter(({ name }) => !isLines(name) && !isAnySheet(name));
    const isOfDocument = ({ name }: SourceFile) =>
      stems.has(loose(withoutExtension(lastStep(name))));
    const isEach = single.some(isOfDocument) || single.length > (stems.size && !folder ? 3 : 1);
    const tables = all.filter((file) => !(isEach && single.includes(file)));
    const each = single.map((file) =>
      folder ? asGoldOfFolder(file, folder) : toPart(file, "gold"),
    );
    return [
      ...(isEach ? [{ name: folder || ".", parts: each }] : []),
      ...tables.map((file) => ({ name: file.name, parts: [toPart(file, "gold table")] })),
    ];
  });
}

function firstRecordOf(file: SourceFile): Json | undefined {
  for (const piece of splitObjects(file)) {
    if (piece.kind !== "object" || piece.end - piece.start > MAX_PEEKED_BYTES) return undefined;
    const parsed = parseJsonBytes(readBytes(file, piece), file.name);
    return parsed.broken ? undefined : parsed.value;
  }
}

/** Whether a file's first record, or its header, has a value that is named like ground truth. */
function saysTruth(file: SourceFile): boolean {
  const holdsJson = (value: Json | undefined) =>
    typeof value === "string" ? startsLikeJson(value) : typeof value === "object" && value !== null;
  const isHeader = (headings: string[]) =>
    headings.some((heading) => isNameHeading(heading, { side: "truth" })) &&
    headings.some(isTruthName);
  try {
    if (isAnySheet(file.name))
      return readTables(file, isHeader).some(({ header, rows }) =>
        header.cells.some((heading, at) => isTruthName(heading) && holdsJson(rows[0]?.cells[at])),
      );
    const record = firstRecordOf(file);
    if (!isObject(record)) return false;
    const isTruth = ([key, value]: [string, Json]) =>
      isTruthKey(key, record) &&
      holdsJson(value) &&
      !(Array.isArray(value) && !value.some(isObject));
    return Object.entries(record).some(isTruth);
  } catch (error) {
    if (isUserError(error)) return false;
    throw error;
  }
}

/** Splits, such as `train/annotations` and `test/annotations`, go together. Rivals do not. */
function unrivalled(candidates: Candidate[]): Part[] | undefined {
  const names = new Set(candidates.map(({ name }) => lastStep(name)));
  return names.size === 1 ? candidates.flatMap(({ parts }) => parts) : undefined;
}

function likelyParts(candidates: Candidate[], files: SourceFile[], documents: Part[]): Part[] {
  const keys = new Set(documents.map(({ key }) => loose(key)));
  const beside = files
    .filter(({ name }) => /\.json$/i.test(name))
    .map((file) => toPart(file, "gold"))
    .filter(({ key }) => keys.has(loose(key)));
  const named = candidates.filter(({ name }) => isTruthName(withoutExtension(lastStep(name))));
  const chosen = unrivalled(named) ?? beside;
  if (chosen.length) return chosen;
  const saying = candidates
    .slice(0, MAX_PEEKED_FILES)
    .filter(({ parts }) => saysTruth(parts[0]!.file));
  return unrivalled(saying) ?? [];
}

/** The parts with their ground truth among them, and the other places where it could be. */
export function withTruthFound(files: SourceFile[], parts: Part[], picked: string | undefined) {
  const roles = new Map(parts.map(({ file, role }) => [file, role]));
  const couldBeTruth = (file: SourceFile) =>
    (isJson(file.name) || isAnySheet(file.name) || isJsonText(file)) &&
    !roles.get(file)?.endsWith("schema") &&
    !INFO_FILE.test(file.name) &&
    !lastStep(file.name).startsWith("~$");
  const isData = (file: SourceFile) => isJson(file.name) || isJsonText(file);
  const usual = parts.filter(isGold);
  const usualFiles = new Set(usual.map(({ file }) => file));
  const others = files.filter(
    (file) => !usualFiles.has(file) && !isProjectFile(file.name) && couldBeTruth(file),
  );
  const strays = others.filter(({ name }) => !isInRunFolder(name));
  const documents = parts.filter(({ role, file }) => role === "document" && !isData(file));
  const stems = new Set(documents.map(({ key }) => loose(lastStep(key))));
  const candidates = candidatesAmong(strays, stems);

  const likely = () => (usual.length ? usual : likelyParts(candidates, strays, documents));
  const gold = picked ? pickedParts(files.filter(couldBeTruth), picked) : likely();
  const goldFiles = new Set(gold.map(({ file }) => file));
  const isKept = (part: Part) =>
    !isGold(part) && (part.role === "listing" || !goldFiles.has(part.file));
  const isOffered = ({ parts: [first] }: Candidate) =>
    !goldFiles.has(first!.file) && !(usual.length && roles.has(first!.file));
  // An evaluation's results may hold the only copy.
  const runs = gold.length ? [] : others.filter(({ name }) => isInRunFolder(name));
  const dumps = runs.slice(0, MAX_PEEKED_FILES).filter(saysTruth);
  return {
    parts: [...parts.filter(isKept), ...gold],
    folders: [...candidates.filter(isOffered), ...dumps].map(({ name }) => name),
  };
}
