import { stringifyJson, type Json, type JsonObject } from "../../../json/value";
import { withKeywords } from "../../../scoring";
import { headOf, readBytes, type SourceFile } from "../../disk/files";
import { folderOf } from "../../disk/paths";
import { requireJson } from "../../parsing/json-text";
import { checkShape } from "../../disk/limits";
import { listAt, objectAt, objectsAt } from "../../predictions/loose";
import { fileFinder, readText, toDocument } from "../document";
import { schemaOfExamples } from "../propose/from-examples";
import type { BenchmarkEntry, Layout } from "../types";
import { rulesFor } from "./rules";

const isManifest = (file: SourceFile) =>
  /(^|\/)manifest\.json$/.test(file.name) &&
  /"dataset_name"\s*:\s*"longlistbench"/.test(headOf(file).toString());

/** Its authors gave systems the names of the fields in a document's ground truth, and no schema. */
function schemaOf(records: Json[], id: string): Json {
  const schema = schemaOfExamples([{ records }]);
  const rules = Object.entries(rulesFor(id.endsWith("_crosspage")));
  return withKeywords(
    schema,
    rules.map(([key, keywords]) => ({ field: `records[].${key}`, keywords })),
  );
}

function toEntry(instance: JsonObject, root: string, find: ReturnType<typeof fileFinder>) {
  const id = readText(instance.id ?? "", `${root}manifest.json: an id`);
  const truth = find(`${root}ground_truth/${id}.json`);
  if (!truth) return [];
  const tagsOf = (axis: string, values: Json | undefined) =>
    [values ?? []].flat().map((value) => `${axis}:${readText(value, `${id}: a tag`)}`);
  const entry: BenchmarkEntry = {
    id,
    file: find(`${root}pdfs/${id}.pdf`),
    source: () => [readBytes(truth)],
    read([bytes]) {
      const records = listAt(requireJson(bytes!, truth.name));
      checkShape(records, truth.name);
      const schema = schemaOf(records, id);
      const document = toDocument(id, truth.name, {
        schema,
        gold: { records },
        rules: [],
        tags: [
          ...tagsOf("domain", instance.domain),
          ...tagsOf("type", instance.template),
          ...tagsOf("challenge", instance.problems),
        ],
        pages: instance.pdf_page_count,
      });
      return { ...document, notes: { where: truth.name, changes: [stringifyJson(schema)] } };
    },
  };
  return [entry];
}

/** Kay.ai's `data/manifest.json`, `ground_truth/ID.json` as a bare list, and `pdfs/ID.pdf`. */
export const longListBench: Layout = {
  name: "LongListBench's lists",
  rulebook: "declared",
  tagsLength: true,
  info: {
    name: "LongListBench",
    description:
      "Long lists in synthetic insurance and trucking documents, made by Kay.ai. Values are matched with its authors' equivalents, and the fields that their field F1 leaves out are not scored.",
    licence: "MIT",
  },
  find(files) {
    const manifest = files.find(isManifest);
    if (!manifest) return { entries: [] };
    const { instances } = objectAt(requireJson(readBytes(manifest), manifest.name));
    const find = fileFinder(files);
    const root = folderOf(manifest.name);
    return { entries: objectsAt(instances).flatMap((instance) => toEntry(instance, root, find)) };
  },
};
