import { UserError } from "../../errors";
import { isObject, stringifyJson } from "../../json/value";
import type { FieldRule } from "../../scoring";
import { readBytes } from "../disk/files";
import { commonFolder, folderOf, parentOf } from "../disk/paths";
import { requireJson } from "../parsing/json-text";
import { readText, toDocument } from "./document";
import { documentFinder, isJson, JSON_FOLDER, SIDECAR } from "./document-files";
import { INFO_FILE } from "./info";
import { instructionsPath } from "./plain/instructions";
import { readRules } from "./rules";
import type { BenchmarkDocument, BenchmarkEntry, Layout } from "./types";

export function readSidecar(id: string, bytes: Uint8Array, name: string): BenchmarkDocument {
  const sidecar = requireJson(bytes, name);
  if (!isObject(sidecar))
    throw new UserError(
      "bad_input",
      `${name} must be an object with data_schema and expected_output.`,
    );
  const rules = readRules(sidecar._field_rules, name).concat(readRules(sidecar.test_rules, name));
  const document = toDocument(id, name, {
    schema: sidecar.data_schema,
    gold: sidecar.expected_output,
    rules,
    tags: sidecar.tags,
    title: sidecar.title,
    pages: sidecar.pages,
  });
  if (isObject(sidecar._established)) {
    document.provenance = Object.fromEntries(
      Object.entries(sidecar._established).map(([path, how]) => [
        path,
        readText(how, `${name}: an entry of _established`),
      ]),
    );
  }
  return document;
}

/** The text of `<id>.test.json`. */
export function writeSidecar(document: BenchmarkDocument): string {
  const { title, pages, tags, schema, gold, rules, provenance } = document;
  const byPath = new Map<string, Omit<FieldRule, "field_path">>();
  for (const { field_path, evidence, normalizers = [] } of rules) {
    const earlier = byPath.get(field_path);
    const names = [...(earlier?.normalizers ?? []), ...normalizers];
    byPath.set(field_path, {
      evidence: earlier?.evidence.concat(evidence) ?? evidence,
      normalizers: names.length ? names : undefined,
    });
  }
  return stringifyJson({
    title,
    pages,
    tags,
    data_schema: schema,
    expected_output: gold,
    _field_rules: Object.fromEntries(byPath),
    _established: provenance,
  });
}

/** `<group>/<stem>.test.json` beside `<stem>.pdf`, or a document of another kind. */
export const sidecars: Layout = {
  name: "Sidecars",
  find(files) {
    const found = files.filter((file) => SIDECAR.test(file.name));
    // Each document's id keeps at least the folder of its own group.
    const common = commonFolder(found.map(({ name }) => parentOf(name)));
    const info = files.find(
      (file) => INFO_FILE.test(file.name) && common.startsWith(folderOf(file.name)),
    );
    const root = info ? folderOf(info.name) : common;
    const findBeside = documentFinder(files.filter(({ name }) => !isJson(name)));
    const findJson = documentFinder(files.filter(({ name }) => isJson(name)));
    const byName = new Map(files.map((file) => [file.name.normalize("NFC"), file]));
    const entries = found.map((file): BenchmarkEntry => {
      const id = file.name.slice(root.length).replace(SIDECAR, "").normalize("NFC");
      return {
        id,
        file: findBeside(file.name.replace(SIDECAR, "")) ?? findJson(`${root}${JSON_FOLDER}${id}`),
        instructions: byName.get(root + instructionsPath(id)),
        source: () => [readBytes(file)],
        read: ([bytes]) => readSidecar(id, bytes!, file.name),
      };
    });
    return { entries };
  },
};
