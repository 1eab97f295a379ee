import { UserError } from "../../errors";
import { rootBranches } from "../../scoring";
import { isNameOf, isTruthName } from "../entries/key-names";
import type { Entry, Format, FormatContext } from "../entries/types";
import type { SourceFile } from "../disk/files";
import { checkLimit } from "../disk/limits";
import { stepsOf } from "../predictions/answer/paths";
import {
  dataRows,
  isFieldHeading,
  isValueHeading,
  namedRows,
  withFieldsAsColumns,
  withoutVerdicts,
  withSubheadings,
} from "./arrange";
import { headingReader, isNameHeading, recordKeyOf, type Heading } from "./headings";
import { nameColumn } from "./name-column";
import { notationsOf } from "./notation";
import { readShares, type Share } from "./read-rows";
import { ofOneSystem } from "./systems";
import { isAnySheet, isSheet, readTables } from "./table";
import type { Table } from "./types";

type FindField = (heading: string) => Heading | undefined;

/** Documents may have different schemas, and a column may serve any of them. */
function fieldFinder(context: FormatContext): FindField {
  const readers = context.schemas().map((schema) => headingReader(rootBranches(schema), context));
  const found = new Map<string, Heading | undefined>();
  return (heading) => {
    if (!found.has(heading)) found.set(heading, readers.map((read) => read(heading)).find(Boolean));
    return found.get(heading);
  };
}

/** Whether a column is meant to hold each document's whole value, as JSON. */
function holdsValues(heading: string, { side, answerPath }: FormatContext): boolean {
  if (!answerPath) return isNameOf(side, heading) || recordKeyOf(heading) === "output";
  return heading === answerPath || heading === stepsOf(answerPath)[0];
}

function findTables(file: SourceFile, context: FormatContext, findField: FindField): Table[] {
  const isOneDocument = context.matches(file.name).length > 0;
  const isField = (heading: string) => findField(heading) !== undefined;
  const hasValues = (headings: string[]) => headings.some((each) => holdsValues(each, context));
  const isHeader = (headings: string[]) => {
    const hasName = headings.some((heading) => isNameHeading(heading, context));
    const fields = headings.slice(isOneDocument ? 0 : 1).flatMap((each) => findField(each) ?? []);
    // One word of a title may be a field's last key by chance.
    if (fields.some(({ isGuessed }) => !isGuessed) || fields.length + Number(hasName) > 1)
      return true;
    // Without this, the first row below would pass for the header, since it names a field.
    if (headings.some(isFieldHeading))
      return (
        hasValues(headings) || headings.some(isValueHeading) || headings.filter(Boolean).length > 2
      );
    return hasName && hasValues(headings);
  };
  const isOwnField = (heading: string) => (findField(heading)?.rank ?? 0) > 0;
  const findName = (table: Table) => nameColumn(table, file.name, context, isField);
  const all = readTables(file, isHeader).map((table) => {
    checkLimit("rows", table.rows.length, file.name);
    return withSubheadings(table, isField);
  });
  const reading = { file: file.name, picked: context.folder, findName, isField };
  const picked = context.side === "answer" ? ofOneSystem(all, reading) : all;
  const tables = picked.flatMap((table) => {
    const values = withoutVerdicts(table, isOwnField);
    const arranged = withFieldsAsColumns(values, { ...context, findName, isField });
    const { cells } = arranged.header;
    return cells.some(isField) || hasValues(cells) ? arranged : [];
  });
  // A workbook may have a tab for each side.
  const isTruth = ({ tab = "" }: Table) => isTruthName(tab);
  const own = tables.filter((table) => isTruth(table) === (context.side === "truth"));
  for (const { tab } of own.length ? tables.filter((table) => !own.includes(table)) : [])
    if (context.side === "answer")
      context.report({
        file: file.name,
        message: `Passed over: the sheet "${tab}" is named like ground truth.`,
      });
  const isOtherSide = ({ tab = "" }: Table) => isNameOf("answer", tab);
  if (!own.length) return tables;
  return context.side === "truth" ? tables.filter((table) => !isOtherSide(table)) : own;
}

/** Each row is a record, one of whose cells holds the document's value as JSON. */
function* asRecords(table: Table, nameAt: number, file: string): Iterable<Entry> {
  const nameKey = table.header.cells[nameAt];
  for (const [name, { cells, where }] of namedRows(table, nameAt)) {
    const members = table.header.cells.flatMap((heading, at) =>
      at === nameAt || !heading ? [] : [[recordKeyOf(heading) ?? heading, cells[at] ?? ""]],
    );
    const line = Number(/\d+$/.exec(where));
    yield { name, nameKey, file, line, value: Object.fromEntries(members), isRecord: true };
  }
}

function isOfRecords({ header, rows }: Table, context: FormatContext, findField: FindField) {
  const holdsJson = (at: number) => rows.some(({ cells }) => /^[[{`]/.test(cells[at] ?? ""));
  const hasFields = header.cells.slice(1).some(findField);
  return header.cells.some(
    (heading, at) =>
      holdsValues(heading, context) && !findField(heading) && (!hasFields || holdsJson(at)),
  );
}

function* readSheet(file: SourceFile, context: FormatContext): Iterable<Entry> {
  const findField = fieldFinder(context);
  const tables = findTables(file, context, findField);
  if (!tables.length)
    throw new UserError(
      "bad_input",
      `${file.name} has no header that names a field of the schema. Its first column names the document and the others are paths, as in file,total,lines.amount.`,
    );
  const documents = new Map<string, { name: string; shares: Share[] }>();
  for (const table of tables) {
    const { header } = table;
    const nameAt = nameColumn(table, file.name, context, (heading) => !!findField(heading));
    if (nameAt >= 0 && isOfRecords(table, context, findField)) {
      yield* asRecords(table, nameAt, file.name);
      continue;
    }
    const notations = notationsOf(
      table,
      (heading) => findField(heading)?.branches ?? [],
      context.dateOrder,
    );
    const rows =
      nameAt < 0
        ? dataRows(table).map((row) => [file.name, row] as const)
        : namedRows(table, nameAt);
    for (const [name, row] of rows) {
      const [id = name, other] = context.matches(name);
      const key = other === undefined ? id : name;
      if (!documents.has(key)) documents.set(key, { name, shares: [] });
      const { shares } = documents.get(key)!;
      if (shares.at(-1)?.header !== header) shares.push({ header, rows: [], nameAt, notations });
      shares.at(-1)!.rows.push(row);
    }
  }
  for (const { name, shares } of documents.values()) {
    const [{ header, nameAt, rows }] = shares as [Share];
    const decisive = (key: string, value: unknown) => (key === "where" ? undefined : value);
    yield {
      name,
      nameKey: header.cells[nameAt],
      file: file.name,
      rows: {
        where: rows[0]!.where,
        source: () => JSON.stringify(shares, decisive),
        read: (root) => readShares(shares, root, context),
      },
    };
  }
}

/** A table with a column for each field, for each document's JSON, or for fields and values. */
export const sheets: Format = (context) => (file) => {
  if (isSheet(file.name)) return readSheet(file, context);
  if (isAnySheet(file.name))
    throw new UserError("bad_input", `${file.name} is not read. Save it as .xlsx or as CSV.`);
};
