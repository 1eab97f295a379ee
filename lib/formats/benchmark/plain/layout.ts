import { valueAt } from "../../../json/path";
import { extensionOf, withoutExtension } from "../../disk/file-kinds";
import { readBytes, type SourceFile } from "../../disk/files";
import { commonFolder, lastStep } from "../../disk/paths";
import { requireJson } from "../../parsing/json-text";
import { toDocument } from "../document";
import { INFO_FILE } from "../info";
import { readTruth, schemaKeyOf } from "../read-truth";
import { checkTypes, readSchema } from "../schema";
import type { BenchmarkEntry, Layout, TruthPicks } from "../types";
import { withTruthFound } from "./find-truth";
import { findGold } from "./gold";
import { findInstructions } from "./instructions";
import { Keyed } from "./keyed";
import { readListing, type Listed } from "./listing";
import { matchParts, type Match } from "./match";
import { sortFiles, withSharedSchemas, type Part } from "./parts";

/** Stems. Where two are alike, the folders that tell documents apart are kept too. */
function idsOf(matches: Match[]): string[] {
  const keys = matches.map(({ key }) => key);
  const stems = keys.map(lastStep);
  // The site's inputs.zip names each schema by a whole id.
  if (matches.every(({ key, schema }) => schema?.name.normalize("NFC") === `${key}.schema.json`))
    return keys;
  if (new Set(stems).size === stems.length) return stems;
  const common = commonFolder(keys);
  return keys.map((key) => key.slice(common.length));
}

function listingFinder(parts: Part[]): (key: string) => Listed | undefined {
  const rows = parts.flatMap(({ role, key, file }) =>
    role === "listing"
      ? readListing(file).map((row) => ({ ...row, key: key ? `${key}/${row.name}` : row.name }))
      : [],
  );
  const byId = new Keyed(rows);
  const byFileName = new Keyed(rows.map((row) => ({ ...row, key: withoutExtension(row.key) })));
  return (key) => byId.find(key)[0] ?? byFileName.find(key)[0];
}

function toEntry(
  id: string,
  { schema: schemaFile, gold, file }: Match,
  listed: Partial<Listed>,
  { truthPath }: TruthPicks,
): BenchmarkEntry {
  const source = () => [
    ...(schemaFile ? [readBytes(schemaFile)] : []),
    ...(gold ? [gold.source()] : []),
  ];

  function open(bytes: Buffer[]) {
    const entry = gold?.entry(bytes.at(-1)!);
    const ownKey = schemaKeyOf(entry?.value);
    const schemaName = ownKey ? gold!.where : schemaFile!.name;
    const json = ownKey ? valueAt(entry!.value, [ownKey]) : requireJson(bytes[0]!, schemaName);
    return { entry, schemaName, schema: readSchema(json, schemaName) };
  }

  return {
    id,
    file,
    source,
    declaredSchema: () => open(source()).schema,
    read(bytes) {
      const { entry, schemaName, schema } = open(bytes);
      if (entry?.rows) checkTypes(schema, schemaName);
      const truth = entry && readTruth(entry, schema, truthPath);
      const document = toDocument(id, gold?.where ?? schemaName, {
        schema: truth?.schema ?? schema,
        gold: truth?.gold,
        rules: [],
        tags: [listed.tags ?? [], truth?.tags ?? []].flat(),
        title: listed.title,
        pages: listed.pages,
      });
      if (!truth) return document;
      // What was out of place may have been put right.
      const fit = document.unwrappedFrom ? undefined : truth.notes.fit;
      return { ...document, notes: { ...truth.notes, fit } };
    },
  };
}

function unusedFiles(files: SourceFile[], parts: Part[], matches: Match[]): string[] {
  const listings = parts.filter(({ role }) => role === "listing").map(({ file }) => file);
  const used = new Set([
    ...listings,
    ...matches.flatMap(({ schema, gold, file }) => [schema, gold?.file, file]),
  ]);
  return files
    .filter((file) => !used.has(file) && !INFO_FILE.test(file.name))
    .map(({ name }) => name);
}

/** What a team has lying about: documents, one schema or many, and gold in files or a table. */
export const plain: Layout = {
  name: "Plain JSON",
  rulebook: "declared",
  tagsLength: true,
  find(all, picks) {
    const instructions = findInstructions(all);
    const instructing = new Set(instructions.values());
    const files = all.filter((file) => !instructing.has(file));
    const { parts: sorted, folders } = withTruthFound(files, sortFiles(files), picks.truthFiles);
    const parts = withSharedSchemas(sorted);
    const { golds, ...found } = findGold(parts, picks);
    const matches = matchParts(parts, golds);
    if (!matches.length) return { entries: [], folders };
    const listedAs = listingFinder(parts);
    const types = new Set(matches.flatMap(({ file }) => (file ? extensionOf(file.name) : [])));
    const entries = idsOf(matches).map((id, at) => {
      const match = matches[at]!;
      const listed = listedAs(match.key);
      const tags = [...(listed?.tags ?? [])];
      const type = match.file && extensionOf(match.file.name);
      if (type && types.size > 1 && !tags.some((tag) => tag.startsWith("file_type:")))
        tags.push(`file_type:${type}`);
      const entry = toEntry(id, match, { ...listed, tags }, picks);
      return { ...entry, instructions: instructions.get(match.key) };
    });
    return { entries, folders, passedOver: unusedFiles(files, parts, matches), ...found };
  },
};
