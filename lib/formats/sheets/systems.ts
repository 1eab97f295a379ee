// One sheet may hold the answers of several systems, told apart by a column.
import { listed } from "../../display";
import { UserError } from "../../errors";
import { isInside } from "../disk/files";
import { firstNames } from "../guess/guess";
import { dataRows, isFieldHeading, type IsField } from "./arrange";
import { plainName } from "./columns";
import type { Row, Table } from "./types";

export const isSystemHeading = (heading: string) =>
  /^(system|model|extractor)(name)?$/.test(plainName(heading));

interface SystemRow {
  system: string;
  /** What it answers: a document or, where each row is one field, that field of the document. */
  subject: string;
  row: Row;
}

interface Reading {
  file: string;
  /** The folder, file or system that the user picked. */
  picked: string | undefined;
  findName(table: Table): number;
  isField: IsField;
}

/** Nothing if the table has no column of systems. */
function systemRows(table: Table, { findName, isField }: Reading): SystemRow[] | undefined {
  const headings = table.header.cells;
  const others = [...headings.keys()].filter((at) => !isField(headings[at]!));
  const systemsAt = others.filter((at) => isSystemHeading(headings[at]!));
  if (!systemsAt.length) return undefined;
  const nameAt = findName(table);
  const fieldAt = others.find((at) => isFieldHeading(headings[at]!)) ?? -1;

  let above: string[] = [];
  return dataRows(table).map((row) => {
    const cells = headings.map((heading, at) => {
      // The row numbers that pandas adds would no longer count the rows that are kept.
      if (!heading && at < nameAt) return "";
      const isInherited = at === nameAt || systemsAt.includes(at);
      return row.cells[at] || (isInherited && above[at]) || "";
    });
    above = cells;
    const names = systemsAt.map((at) => cells[at]).filter(Boolean);
    const subject = JSON.stringify([cells[nameAt], cells[fieldAt]]);
    return { system: names.join(" / "), subject, row: { ...row, cells } };
  });
}

/** One run may give each document, or each field, to another model. */
function hasRivals(rows: SystemRow[] = []): boolean {
  const systemOf = new Map(rows.map(({ subject, system }) => [subject, system]));
  return rows.some(({ subject, system }) => systemOf.get(subject) !== system);
}

/** Asks which of a file's systems to read. `unknown` is a pick that fits nothing. */
export function askForSystem(file: string, systems: string[], unknown?: string): UserError {
  const choices = firstNames(systems.filter(Boolean));
  const sentences = unknown ? [`The files have no folder, file or system named "${unknown}".`] : [];
  if (choices.length) {
    const names = listed(choices.map((name) => `"${name}"`));
    sentences.push(`${file} holds the answers of ${names}. Pick the system to read (--folder).`);
  }
  const refusal = new UserError("bad_input", sentences.join(" "));
  return choices.length ? refusal.withChoices({ folder: choices }) : refusal;
}

/** A file's tables with only the picked system's rows. Rival systems are never read as one. */
export function ofOneSystem(tables: Table[], reading: Reading): Table[] {
  const { file, picked } = reading;
  const byTable = tables.map((table) => systemRows(table, reading));
  const systems = byTable.flatMap((rows = []) => rows.map(({ system }) => system));

  if (picked && systems.includes(picked))
    return tables.map((table, at) => {
      const own = byTable[at]?.filter(({ system }) => system === picked);
      return own ? { ...table, rows: own.map(({ row }) => row) } : table;
    });

  const isPickUnknown = picked && !isInside(file, picked);
  if (!isPickUnknown && !byTable.some(hasRivals)) return tables;
  throw askForSystem(file, systems, isPickUnknown ? picked : undefined);
}
