import { UserError } from "../../errors";
import { withUnpackedAnswers } from "../../formats/disk/archives";
import { findStraySchema, proposeSchema } from "../../formats/benchmark/propose/find-schema";
import { schemaOfTable, tablesOf } from "../../formats/benchmark/propose/from-sheet";
import { fieldListsIn, type FieldList } from "../../formats/fields/list-sheet";
import { readTable } from "../../formats/fields/read-table";
import type { SourceFile } from "../../formats/disk/files";
import { isAnySheet, isSheet } from "../../formats/sheets/table";
import { indentedJson } from "../../json/indent";

/** A JSON Schema says more than a table can, and so is handed on whole. */
export type FieldsInFile = { lists: FieldList[] } | { schema: string };

const ONLY_FIELDS =
  "Only the fields were taken from this sheet. To have its answers count as ground truth, add it under Documents.";

function listsInSheet(file: SourceFile): FieldList[] {
  const lists = fieldListsIn(file, { isMeant: true });
  if (lists.length) return lists;
  return tablesOf(file).flatMap((table) => {
    const schema = schemaOfTable(table);
    const rows = schema && readTable(schema);
    return rows ? { name: table.tab ?? file.name, rows, notes: [ONLY_FIELDS] } : [];
  });
}

function read(file: SourceFile): FieldsInFile {
  if (isSheet(file.name)) return { lists: listsInSheet(file) };
  if (isAnySheet(file.name))
    throw new UserError("bad_input", `${file.name} is not read. Save it as .xlsx or as CSV.`);
  // Under its own name, it might be taken for one part of a benchmark.
  const example = { ...file, name: file.name.replace(/^.*(?=\.\w+$)/, "example") };
  const stray = findStraySchema([example]);
  if (stray) return { schema: indentedJson(stray.schema) };
  const proposed = proposeSchema([example]);
  const rows = proposed && readTable(proposed.schema);
  return { lists: rows ? [{ name: file.name, rows, notes: [] }] : [] };
}

/** From a sheet that lists them, a sheet of answers, an example output or a JSON Schema. */
export function fieldsInFile(file: SourceFile): Promise<FieldsInFile> {
  return withUnpackedAnswers([file], async ([opened = file]) => {
    const found = read(opened);
    if ("schema" in found || found.lists.length) return found;
    throw new UserError(
      "bad_input",
      `No fields were found in ${file.name}. Choose a sheet with a row for each field, a sheet of answers, or a system’s output as JSON.`,
    );
  });
}
