import { extensionOf, withoutExtension } from "../../file-kinds";
import { readBytes } from "../../files";
import { requireJson } from "../../json-text";
import { folderOf, toDocument } from "../document";
import { readSchema } from "../schema";
import type { BenchmarkEntry, Layout } from "../types";
import { findGold } from "./gold";
import { Keyed } from "./keyed";
import { readListing, type Listed } from "./listing";
import { matchParts, type Match } from "./match";
import { lastStep, sortFiles, type Part } from "./parts";

/** Stems. Where two are alike, the folders that tell documents apart are kept too. */
function idsOf(matches: Match[]): string[] {
  const keys = matches.map(({ key }) => key);
  const stems = keys.map(lastStep);
  // The site's inputs.zip names each schema by a whole id.
  if (matches.every(({ key, schema }) => schema.name.normalize("NFC") === `${key}.schema.json`))
    return keys;
  if (new Set(stems).size === stems.length) return stems;
  let common = folderOf(keys[0]!);
  for (const key of keys) while (!key.startsWith(common)) common = folderOf(common.slice(0, -1));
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
  { schema, gold, file }: Match,
  listed: Partial<Listed>,
): BenchmarkEntry {
  return {
    id,
    file,
    source: () => (gold ? [readBytes(schema), gold.source()] : [readBytes(schema)]),
    read([schemaBytes, goldBytes]) {
      const declared = readSchema(requireJson(schemaBytes!, schema.name), schema.name);
      return toDocument(id, gold?.where ?? schema.name, {
        schema: declared,
        gold: gold?.read(goldBytes!, declared),
        rules: [],
        tags: [listed.tags ?? [], gold?.tags ?? []].flat(),
        title: listed.title,
        pages: listed.pages,
      });
    },
  };
}

/** What a team has lying about: documents, one schema or many, and gold in files or a table. */
export const plain: Layout = {
  rulebook: "declared",
  tagsLength: true,
  find(files) {
    const parts = sortFiles(files);
    const matches = matchParts(parts, findGold(parts));
    if (!matches.length) return [];
    const listedAs = listingFinder(parts);
    const types = new Set(matches.flatMap(({ file }) => (file ? extensionOf(file.name) : [])));
    return idsOf(matches).map((id, at) => {
      const match = matches[at]!;
      const listed = listedAs(match.key);
      const tags = [...(listed?.tags ?? [])];
      const type = match.file && extensionOf(match.file.name);
      if (type && types.size > 1 && !tags.some((tag) => tag.startsWith("file_type:")))
        tags.push(`file_type:${type}`);
      return toEntry(id, match, { ...listed, tags });
    });
  },
};
