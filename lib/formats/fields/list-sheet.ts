// Tells a sheet that lists fields from one of answers, and from a document.
import { listed } from "../../display";
import { isUserError, UserError } from "../../errors";
import { groupBy } from "../../group-by";
import { extensionOf, isKnownExtension, withoutExtension } from "../disk/file-kinds";
import type { SourceFile } from "../disk/files";
import { lastStep } from "../disk/paths";
import { isNameHeading } from "../sheets/headings";
import { isEmptyRow, readTables } from "../sheets/table";
import type { Row, Table } from "../sheets/types";
import { rowsOfLines } from "./list-rows";
import {
  isListName,
  isPlainRepeat,
  namesFields,
  roleOfHeading,
  saysRepeats,
  saysYes,
  typeOfWords,
  type Role,
} from "./list-words";
import type { Line } from "./row-maker";
import { LINE_ITEMS, MAX_ROWS, type FieldRow } from "./rows";

export interface FieldList {
  /** What its author calls it: by a column for the kind of document, a tab, or the file's name. */
  name: string;
  rows: FieldRow[];
  notes: string[];
}

interface Listing {
  tab: string | undefined;
  roles: (Role | undefined)[];
  rows: Row[];
  unread: string[];
  /** It could be nothing but a list of fields. */
  isCertain: boolean;
}

const MAX_NAME_LENGTH = 200;

const columnOf = (rows: Row[], at: number) => rows.flatMap(({ cells }) => cells[at] || []);

const mostly = (cells: string[], holds: (cell: string) => unknown) =>
  cells.filter(holds).length > 0.6 * cells.length;

const isTypeWord = (cell: string) => cell.split(/\s+/).length <= 3 && !!typeOfWords(cell);

const holdsTypes = (rows: Row[], at: number) => mostly(columnOf(rows, at), isTypeWord);

const isFileName = (cell: string) => isKnownExtension(extensionOf(cell));

function withHeader({ header, rows, tab }: Table): Listing | undefined {
  const headings = header.cells;
  const nameAt = headings.some(namesFields)
    ? headings.findIndex(namesFields)
    : headings.findIndex((heading) => roleOfHeading(heading) === "name");
  const roles = headings.map((heading, at): Role | undefined => {
    const role = roleOfHeading(heading);
    if (role === "name") return at === nameAt ? role : undefined;
    if (/^(document|form)s?$/i.test(heading))
      return mostly(columnOf(rows, at), isFileName) ? "answer" : "kind";
    return role ?? (at > nameAt && holdsTypes(rows, at) ? "type" : undefined);
  });
  const isTyped = roles.some((role, at) => role === "type" && holdsTypes(rows, at));
  const listsFiles = headings.some(
    (_, at) => roles[at] !== "example" && mostly(columnOf(rows, at), isFileName),
  );
  if (listsFiles || (roles.includes("answer") && !isTyped)) return undefined;
  const unread = headings.filter((heading, at) => !roles[at] && /\p{L}{3}/u.test(heading));
  return { tab, roles, rows, unread, isCertain: isTyped || namesFields(headings[nameAt]!) };
}

/** Names in the first column, and beside them any of a type, a tick and a description. */
function withoutHeader({ header, rows: below, tab }: Table): Listing | undefined {
  // An empty template has the names across its only row.
  const across = header.cells.filter((cell) => cell && !isNameHeading(cell, { side: "truth" }));
  const isTemplate = across.length > 1 && below.every(isEmptyRow);
  const rows = isTemplate
    ? across.map((cell) => ({ ...header, cells: [cell] }))
    : [header, ...below];
  const width = Math.max(...rows.slice(0, MAX_ROWS).map(({ cells }) => cells.length));
  const filled = [...Array(width).keys()].filter((at) => columnOf(rows, at).length);
  const [nameAt, ...others] = filled.filter(
    (at) => !mostly(columnOf(rows, at), (cell) => /^\d+\.?$/.test(cell)) || at !== filled[0],
  );
  const names = columnOf(rows, nameAt ?? 0);
  const isName = (cell: string) => /^\P{L}{0,5}\p{L}/u.test(cell) && !isFileName(cell);
  if (!mostly(names, isName) || isNameHeading(names[0]!, { side: "truth" })) return undefined;

  const roles: Listing["roles"] = [];
  roles[nameAt!] = "name";
  for (const at of others) {
    const cells = columnOf(rows, at);
    if (!roles.includes("type") && holdsTypes(rows, at)) roles[at] = "type";
    else if (mostly(cells, (cell) => saysYes(cell) || /^no?$/i.test(cell) || isPlainRepeat(cell)))
      roles[at] = "repeats";
    else if (mostly(cells, (cell) => /\p{L} \S+ \p{L}/u.test(cell))) roles[at] = "description";
    else return undefined;
  }
  return { tab, roles, rows, unread: [], isCertain: roles.includes("type") && names.length > 2 };
}

const rolesIn = (headings: string[]) =>
  new Set(headings.flatMap((each) => roleOfHeading(each) ?? []));

/** The likeliest first, so that a title such as "Fields" does not pass for the header below it. */
const READINGS: [isHeader: (cells: string[]) => boolean, read: typeof withHeader][] = [
  [(cells) => rolesIn(cells).has("name") && rolesIn(cells).size > 1, withHeader],
  [(cells) => cells.some(namesFields), withHeader],
  [(cells) => cells.filter(Boolean).length > 1, withoutHeader],
  [(cells) => cells.some(Boolean), withoutHeader],
];

function listingsIn(file: SourceFile): Listing[] {
  const byTab = new Map<string | undefined, Listing | undefined>();
  for (const [isHeader, read] of READINGS)
    for (const table of readTables(file, isHeader))
      if (!byTab.has(table.tab)) byTab.set(table.tab, read(table));
  return [...byTab.values()].filter((listing) => listing !== undefined);
}

function linesOf({ roles, rows }: Listing, tab: string | undefined): Line[] {
  // A kind is often written only beside the first of its fields.
  let kind = "";
  return rows.map((row) => {
    // A heading that is merged across the table says one thing in every cell.
    const isMerged = row.cells.length > 1 && new Set(row.cells).size === 1;
    const cell = (role: Role) =>
      isMerged && role !== "name"
        ? ""
        : row.cells
            .filter((text, at) => text && roles[at] === role)
            .join(role === "description" ? ". " : " ")
            .replaceAll(".. ", ". ");
    kind = isEmptyRow(row) ? kind : cell("kind") || kind;
    return {
      name: cell("name").slice(0, MAX_NAME_LENGTH),
      type: cell("type"),
      description: cell("description"),
      repeats: cell("repeats"),
      section: cell("section"),
      choices: cell("choices"),
      example: cell("example"),
      kind,
      tab,
    };
  });
}

function listsOf(file: SourceFile, listings: Listing[]): FieldList[] {
  const stem = withoutExtension(lastStep(file.name));
  const isOfLines = ({ tab = "" }: Listing) => listings.length > 1 && saysRepeats(tab);
  const areTabsKinds = listings.filter((each) => !isOfLines(each)).length > 1;
  let name = stem;
  const lines = listings.flatMap((listing) => {
    const { tab = "" } = listing;
    if (areTabsKinds && !isOfLines(listing)) name = tab;
    const table = isOfLines(listing) ? (isPlainRepeat(tab) ? LINE_ITEMS : tab) : undefined;
    return linesOf(listing, table).map((line) => ({ ...line, kind: line.kind || name }));
  });
  if (lines.length > MAX_ROWS)
    throw new UserError("too_large", `${file.name} lists more than ${MAX_ROWS} fields.`);

  const unread = [...new Set(listings.flatMap((each) => each.unread))].slice(0, 5);
  const unreadNote = `Nothing was taken from the column${unread.length > 1 ? "s" : ""} ${listed(unread.map((each) => `“${each}”`))}.`;
  const isForAll = ({ kind }: Line) => /^(all|both|any|common)\b/i.test(kind);
  const kinds = [
    ...groupBy(
      lines.filter((line) => !isForAll(line)),
      ({ kind }) => kind,
    ).keys(),
  ];
  return (kinds.length ? kinds : [stem]).flatMap((kind) => {
    const { rows, notes } = rowsOfLines(
      lines.filter((line) => line.kind === kind || isForAll(line)),
    );
    return rows.length
      ? { name: kind, rows, notes: [...notes, ...(unread.length ? [unreadNote] : [])] }
      : [];
  });
}

/**
 * The lists of fields in a sheet, one for each kind of document. Unless it `isMeant` as one, a sheet
 * that could as well be a document or hold answers has none.
 */
export function fieldListsIn(file: SourceFile, { isMeant = false } = {}): FieldList[] {
  let listings: Listing[];
  try {
    listings = listingsIn(file);
  } catch (error) {
    if (isMeant || !isUserError(error)) throw error;
    return [];
  }
  const certain = listings.filter(({ isCertain, tab = "" }) => isCertain || isListName(tab));
  const isNamed = isMeant || isListName(withoutExtension(lastStep(file.name)));
  return listsOf(file, certain.length || !isNamed ? certain : listings);
}
