import { UserError } from "../../../errors";
import { extensionOf, isKnownExtension, withoutExtension } from "../../file-kinds";
import { readBytes, type SourceFile } from "../../files";
import { requireJson, requireUniqueKeys } from "../../json-text";
import { groupBy, loose } from "../document-files";
import { checkTypes, readSchema } from "../schema";
import { isListOfRecords, readGoldRecords } from "./gold-records";
import { lastStep, withoutRoleFolders, type Part } from "./parts";
import { readGoldSheet } from "../../sheets/read";
import type { Gold, KeyOf } from "./types";

function goldFile(key: string, file: SourceFile): Gold {
  return {
    key,
    where: file.name,
    source: () => readBytes(file),
    read: (source) => requireUniqueKeys(source, file.name),
  };
}

const withoutZeros = (stem: string) => stem.replace(/^0+(?=\d+$)/, "");

/** A table names a document by its id, its file's name or its path. */
function keyMaker(parts: Part[]): (folder: string) => KeyOf {
  const stems = new Set(parts.map(({ key }) => lastStep(key)));
  const fileNames = new Set(parts.map(({ file }) => loose(lastStep(file.name))));
  const byNumber = groupBy([...stems], withoutZeros);
  return (folder) => (name) => {
    const steps = name.normalize("NFC").split(/[/\\]/);
    const base = steps.pop()!;
    const isFileName = fileNames.has(loose(base)) || isKnownExtension(extensionOf(base));
    const stem = isFileName && !stems.has(base) ? withoutExtension(base) : base;
    // A spreadsheet turns 0017 into 17.
    const [padded, another] = byNumber.get(stem) ?? [];
    const folders = withoutRoleFolders([folder, ...steps]).filter((step) => !/^\.*$/.test(step));
    return [...folders, padded && !another ? padded : stem].join("/");
  };
}

function readTableOfGold(file: SourceFile, keyOf: KeyOf, schemas: SourceFile[]): Gold[] {
  if (/\.(json|jsonl|ndjson)$/i.test(file.name)) return readGoldRecords(file, keyOf);
  if (!/\.(csv|tsv|xlsx)$/i.test(file.name))
    throw new UserError("bad_input", `${file.name} is not read. Save it as .xlsx or as CSV.`);
  if (!schemas.length)
    throw new UserError("bad_input", `${file.name} has no schema. Add a schema.json beside it.`);
  const read = (schema: SourceFile) => {
    const json = requireJson(readBytes(schema), schema.name);
    return checkTypes(readSchema(json, schema.name), schema.name);
  };
  return readGoldSheet(file, keyOf, schemas.map(read));
}

/** Every document's gold, from files of its own or from a table. */
export function findGold(parts: Part[]): Gold[] {
  const keyIn = keyMaker(parts);
  const schemas = parts.filter(({ role }) => role.endsWith("schema")).map(({ file }) => file);
  const isAlone = parts.filter(({ role }) => role === "folder gold").length === 1;
  const golds = parts.flatMap(({ role, key, file }) => {
    const isTable =
      role === "gold table" || (role === "folder gold" && isAlone && isListOfRecords(file));
    if (isTable) {
      const rows = readTableOfGold(file, keyIn(key), schemas);
      if (rows.length || parts.some((part) => part.role === "document")) return rows;
      throw new UserError("bad_input", `${file.name} lists no document, and none lies beside it.`);
    }
    if (role === "folder gold" && !key)
      throw new UserError(
        "bad_input",
        `${file.name} names no document. Make it a list of records such as {"id": "0017", "output": {…}}, or give each document a file such as gold/0017.json.`,
      );
    return role === "gold" || role === "folder gold" ? goldFile(key, file) : [];
  });
  for (const [key, [first, second]] of groupBy(golds, (gold) => gold.key))
    if (second)
      throw new UserError(
        "bad_input",
        `"${lastStep(key)}" has ground truth in both ${first!.where} and ${second.where}. Keep one.`,
      );
  return golds;
}
