// The sheets among some files that list fields.
import { lastStep } from "../../disk/paths";
import { fieldListsIn, type FieldList } from "../../fields/list-sheet";
import { isListName, kindWords } from "../../fields/list-words";
import { schemaOfRows } from "../../fields/write-table";
import type { SourceFile } from "../../disk/files";
import { isAnySheet, isSheet } from "../../sheets/table";
import { isInDocumentFolder } from "../plain/parts";
import { findStraySchema, proposeSchema, type FoundSchema } from "./find-schema";
import { kindName } from "./hints";

/** Among more sheets than this, only one whose name says so is looked at. */
const FEW_SHEETS = 8;

export interface FoundList extends FoundSchema, Pick<FieldList, "name" | "notes"> {}

function foundList({ name, rows, notes }: FieldList, file: SourceFile): FoundList {
  // `claims/fields.csv` is called after its folder.
  const telling = kindWords(name).length ? name : (file.name.split("/").at(-2) ?? name);
  return { name: kindName(telling), notes, schema: schemaOfRows(rows), file, isProposed: true };
}

function listsAmong(files: SourceFile[], isMeant: boolean): FoundList[] {
  const sheets = files.filter(({ name }) => isSheet(name) && !lastStep(name).startsWith("~$"));
  const isLikely = ({ name }: SourceFile) =>
    isListName(lastStep(name)) || (sheets.length <= FEW_SHEETS && !isInDocumentFolder(name));
  return sheets
    .filter(isLikely)
    .flatMap((file) => fieldListsIn(file, { isMeant }).map((list) => foundList(list, file)));
}

/** If fields `areNeeded` and nothing else gives any, a sheet that only might list them will do. */
export function findLists(files: SourceFile[], areNeeded: boolean): FoundList[] {
  const certain = listsAmong(files, false);
  const areAllSheets = files.length > 1 && files.every(({ name }) => isAnySheet(name));
  if (certain.length || !areNeeded || areAllSheets) return certain;
  return findStraySchema(files) || proposeSchema(files) ? [] : listsAmong(files, true);
}
