import { UserError } from "../../../errors";
import type { SourceFile } from "../../disk/files";
import { groupBy } from "../../../group-by";
import { folderOf, lastStep, loose, parentOf } from "../../disk/paths";
import { bestFile } from "../document-files";
import { schemaKeyOf } from "../read-truth";
import { Keyed } from "./keyed";
import { isInDocumentFolder, isProjectFile, type Part, type Role } from "./parts";
import type { Gold } from "./types";

/** A document with its parts. */
export interface Match {
  key: string;
  /** None if its ground truth brings its own. */
  schema?: SourceFile;
  gold?: Gold;
  file?: SourceFile;
}

const withRole = (parts: Part[], role: Role) => parts.filter((part) => part.role === role);

/** A document's own schema, or else the nearest one that it shares with others. */
function schemaFinder(parts: Part[]): (key: string) => SourceFile | undefined {
  const shared = withRole(parts, "folder schema");
  const named = withRole(parts, "schema");
  const own = new Keyed([...named, ...shared]);
  const byFolder = new Keyed(shared);
  const nearest = (key: string): Part | undefined =>
    byFolder.at(key)[0] ?? (key ? nearest(parentOf(key)) : undefined);
  const only = shared.length === 1 && !named.length ? shared[0] : undefined;
  return (key) => {
    const [first, second] = own.find(key);
    if (second)
      throw new UserError(
        "bad_input",
        `${first!.file.name} and ${second.file.name} are both schemas of one document. Keep one.`,
      );
    return (first ?? nearest(key) ?? only)?.file;
  };
}

/** The keys of the folders that each hold one document. */
function documentFolders(parts: Part[], golds: Gold[]): Set<string> {
  const goldKeys = new Set(golds.map(({ key }) => key));
  const folders = withRole(parts, "folder gold").filter(({ key }) => goldKeys.has(key));
  const keys = new Set(folders.map(({ key }) => key));
  const documents = withRole(parts, "document").filter(({ file }) => !isProjectFile(file.name));
  const byFolder = groupBy(documents, ({ key }) => parentOf(key));
  const holdsOne = (folder: string) =>
    new Set(byFolder.get(folder)?.map(({ key }) => key)).size <= 1;
  const aboveOthers = new Set(
    [...golds, ...withRole(parts, "schema")].map(({ key }) => parentOf(key)),
  );
  const schemas = withRole(parts, "folder schema").map(({ key }) => key);
  for (const key of schemas) aboveOthers.add(parentOf(key));
  for (const key of byFolder.keys()) aboveOthers.add(parentOf(key));
  const goldStems = new Set(golds.map(({ key }) => loose(lastStep(key))));
  const isNamedByStem = (folder: string) =>
    byFolder.get(folder)?.some(({ key }) => goldStems.has(loose(lastStep(key))));
  const eachHasOne = byFolder.size > 1 && [...byFolder.keys()].every(holdsOne);
  const candidates = [
    ...(schemas.length > 1 ? schemas : []),
    ...[...byFolder.keys()].filter(
      (key) => eachHasOne || keys.size || goldStems.has(loose(lastStep(key))),
    ),
  ];
  for (const key of candidates)
    if (key && holdsOne(key) && !aboveOthers.has(key) && !isNamedByStem(key)) keys.add(key);
  return keys;
}

/**
 * Notes, and copies of the answers, come in these. A document is given out even where answers are
 * hidden.
 */
const NOTES = /\.(csv|tsv|xlsx?|ods|txt|md|bak|tmp)$/i;

/** The files that no gold or schema names, but that lie among the documents and look like them. */
function unnamedDocuments(documents: Part[], named: Set<Part>): Part[] {
  const others = documents.filter((part) => !named.has(part) && !isProjectFile(part.file.name));
  const folders = new Set([...named].map(({ file }) => folderOf(file.name)));
  const areAllNotes = (named.size ? [...named] : others).every(({ file }) => NOTES.test(file.name));
  return others.filter(({ file: { name } }) => {
    if (isInDocumentFolder(name)) return true;
    if (named.size && !folders.has(folderOf(name))) return false;
    return (
      !NOTES.test(name) ||
      (areAllNotes && !/gold|truth|label|expected|answer/i.test(lastStep(name)))
    );
  });
}

/** Brings together each document's schema, gold and file. */
export function matchParts(parts: Part[], golds: Gold[]): Match[] {
  const folders = documentFolders(parts, golds);
  const documents = withRole(parts, "document").map((part) =>
    folders.has(parentOf(part.key)) && !isProjectFile(part.file.name)
      ? { ...part, key: parentOf(part.key) }
      : part,
  );
  const schemaOf = schemaFinder(parts);

  const known: { key: string; gold?: Gold }[] = golds.map((gold) => ({ key: gold.key, gold }));
  const withGold = new Keyed(golds);
  for (const key of new Set([...withRole(parts, "schema").map(({ key }) => key), ...folders]))
    if (!withGold.find(key).length) known.push({ key });

  const files = new Keyed(documents);
  const stems = new Keyed(known);
  const taken = new Set<Part>();
  const matches = known.flatMap(({ key, gold }): Match[] => {
    const schema = schemaOf(key);
    if (gold && !schema && !schemaKeyOf(gold.entry(gold.source()).value))
      throw new UserError(
        "bad_input",
        `${gold.where} has no schema. Add one schema.json for all documents, or schemas/${lastStep(key)}.json.`,
      );
    // A stem that two documents share cannot say whose file this is.
    const own = stems.named(key).length ? files.find(key) : files.at(key);
    for (const part of own) taken.add(part);
    return schema || gold
      ? [{ key, schema, gold, file: bestFile(own.map(({ file }) => file)) }]
      : [];
  });

  const others = unnamedDocuments(documents, taken);
  for (const [key, own] of groupBy(others, (part) => part.key)) {
    const schema = schemaOf(key);
    if (schema) matches.push({ key, schema, file: bestFile(own.map(({ file }) => file)) });
  }
  return matches;
}
