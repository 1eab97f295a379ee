import { LRUCache } from "lru-cache";
import { fieldOfPath, formatPath, type Segment } from "../../json/path";
import { isNumber, type Json } from "../../json/value";
import { shown } from "../../mistakes/describe-values";
import type { CellSide } from "../../scoring";
import { blockOf, FORM } from "./blocks";
import { layOut, type LaidRow, type LaidTable } from "./layout";
import type { Lines } from "./lines";
import type { TablesQuery } from "./query";
import type { BriefCell, TableColumn, TableRow, TablesView, TableView } from "./schemas";
import { hasVerdict } from "./select";
import { titlesIn } from "./titles";

const MAX_TABLES = 200;
/** The first answer has rows until it holds so many cells. The rest are asked for as they are seen. */
const CELLS_AT_FIRST = 1500;
const ROWS_MEASURED = 200;
const MAX_SHOWN_LENGTH = 160;

type Outline = Omit<TableView, "total" | "offset" | "rows">;

/** The rows that a query keeps, and the first cell that matches it. */
interface Kept {
  rows: LaidRow[][];
  first?: number;
}

function textOf(side: CellSide | undefined): string | null {
  if (!side) return null;
  return side.value === null ? "" : shown(side.value, MAX_SHOWN_LENGTH);
}

/** One document's cells as a form and tables. */
export class Tables {
  private readonly layout: ReturnType<typeof layOut>;
  private readonly titlesOf: ReturnType<typeof titlesIn>;
  private readonly outlines: Outline[] = [];
  private readonly kept = new LRUCache<string, Kept>({ max: 4 });

  constructor(
    private readonly lines: Lines,
    schema: Json,
    private readonly hasRuns: boolean,
  ) {
    this.layout = layOut(lines);
    this.titlesOf = titlesIn(schema);
  }

  view(query: TablesQuery): TablesView {
    const { tables } = this.layout;
    const kept = this.keptBy(query);
    const viewOf = (at: number, offset: number, withRows: boolean): TableView => {
      const table = tables[at]!;
      const rows = withRows ? kept.rows[at]!.slice(offset, offset + blockOf(table.key)) : [];
      return {
        ...(this.outlines[at] ??= this.outlineOf(table)),
        total: kept.rows[at]!.length,
        offset,
        rows: rows.map((row) => this.rowOf(table, row)),
      };
    };
    if (query.table !== undefined) {
      const at = tables.findIndex(({ key }) => key === query.table);
      const one = at < 0 ? [] : [viewOf(at, query.offset ?? 0, true)];
      return { tables: one, unlisted: 0, found: null };
    }

    const sought = query.step ? this.faultBeside(query) : query.cell;
    const found = this.find(sought, kept) ?? (query.step ? null : this.find(kept.first, kept));
    const matching = [...tables.keys()].filter((at) => kept.rows[at]!.length);
    const listed = matching.filter(
      (at, place) => (place < MAX_TABLES && !query.step) || tables[at]!.key === found?.table,
    );
    let cells = 0;
    const views = listed.map((at) => {
      const { key } = tables[at]!;
      const row = key === found?.table ? found.row : undefined;
      const offset = row ? row - (row % blockOf(key)) : 0;
      const view = viewOf(at, offset, row !== undefined || cells < CELLS_AT_FIRST);
      for (const each of view.rows) cells += each.cells.length;
      return view;
    });
    return { tables: views, unlisted: matching.length - listed.length, found };
  }

  private isFaulty(line: number): boolean {
    return this.hasRuns && hasVerdict(this.lines, line, "faulty");
  }

  /** A search is for part of a path, a title or a value. */
  private searchFor(search = ""): (line: number, table: LaidTable, row: LaidRow) => boolean {
    const sought = search.trim().toLowerCase();
    if (!sought) return () => true;
    const has = (text: string | null | undefined) => !!text?.toLowerCase().includes(sought);
    const holds = (value: Json | undefined) => value !== undefined && has(shown(value, Infinity));
    const names = (path: Segment[]) =>
      has(fieldOfPath(formatPath(path))) || has(this.titlesOf(path).join(" "));
    const named = new Map<LaidTable, boolean[]>();
    // Only a search with an index in it needs each cell's own path.
    const hasIndex = /\[\d|\d]/.test(sought);
    return (line, table, row) => {
      if (this.lines.someValue(line, holds)) return true;
      if (hasIndex) return has(this.lines.path(line));
      if (table.key === FORM) return names(row.path);
      if (!named.has(table))
        named.set(
          table,
          table.columns.map((column) => names([...row.path, ...column])),
        );
      return named.get(table)![this.layout.columnOf.at(line)]!;
    };
  }

  private keptBy({ verdict: asked, search }: TablesQuery): Kept {
    const { tables } = this.layout;
    const verdict = this.hasRuns ? asked : undefined;
    if (!verdict && !search?.trim()) return { rows: tables.map(({ rows }) => rows) };
    const key = JSON.stringify([verdict, search]);
    if (this.kept.has(key)) return this.kept.get(key)!;
    const isSought = this.searchFor(search);
    let first: number | undefined;
    const rows = tables.map((table) =>
      table.rows.filter((row) => {
        const match = row.lines.find(
          (line) =>
            (!verdict || hasVerdict(this.lines, line, verdict)) && isSought(line, table, row),
        );
        first ??= match;
        return match !== undefined;
      }),
    );
    this.kept.set(key, { rows, first });
    return { rows, first };
  }

  /** In the order of the page, and round from its end to its start. */
  private faultBeside(query: TablesQuery): number | undefined {
    const { cell, step, verdict } = query;
    const all = this.keptBy(query).rows.flatMap((rows) => rows.flatMap(({ lines }) => lines));
    if (step === "previous") all.reverse();
    const from = cell === undefined ? -1 : all.indexOf(cell);
    const matches = (line: number) =>
      this.isFaulty(line) && (!verdict || hasVerdict(this.lines, line, verdict));
    return all.slice(from + 1).find(matches) ?? all.find(matches);
  }

  private find(index: number | undefined, kept: Kept): TablesView["found"] {
    if (index === undefined) return null;
    for (const [at, { key }] of this.layout.tables.entries()) {
      const row = kept.rows[at]!.findIndex(({ lines }) => lines.includes(index));
      if (row >= 0) return { table: key, row, column: this.layout.columnOf.at(index), index };
    }
    return null;
  }

  private unpairedOf({ lines }: LaidRow): TableRow["unpaired"] {
    const first = lines[0]!;
    if (!this.hasRuns || !this.lines.unpairedDepth(first)) return undefined;
    return this.lines.verdicts(first).includes("omitted") ? "missing" : "invented";
  }

  private outlineOf(table: LaidTable): Outline {
    const { key, rows } = table;
    const unpaired = rows.map((row) => this.unpairedOf(row));
    return {
      key,
      title: key !== FORM ? this.titlesOf(rows[0]!.path).join(" › ") || "Records" : "Fields",
      columns: this.columnsOf(table),
      size: rows.length,
      faultyRows: rows.filter(({ lines }) => lines.some((line) => this.isFaulty(line))).length,
      missingRows: unpaired.filter((how) => how === "missing").length,
      inventedRows: unpaired.filter((how) => how === "invented").length,
    };
  }

  private columnsOf({ columns, rows }: LaidTable): TableColumn[] {
    const values = columns.map((): Json[] => []);
    const stride = Math.ceil(rows.length / ROWS_MEASURED);
    for (let at = 0; at < rows.length && columns.length; at += stride) {
      for (const line of rows[at]!.lines) {
        const { gold, predicted } = this.lines.cells(line).find(Boolean)!;
        values[this.layout.columnOf.at(line)]!.push((gold ?? predicted)!.value);
      }
    }
    const start = rows[0]!.path;
    const depth = this.titlesOf(start).length;
    return columns.map((path, at) => {
      const own = values[at]!.filter((value) => value !== null);
      const lengths = own.map((value) => shown(value).length).sort((a, b) => a - b);
      const titles = this.titlesOf([...start, ...path]).slice(depth);
      return {
        segments: path,
        title: titles.join(" › ") || "Value",
        characters: lengths[Math.floor(0.9 * lengths.length)] ?? 0,
        isNumeric: own.length > 0 && own.every(isNumber),
      };
    });
  }

  private rowOf(table: LaidTable, row: LaidRow): TableRow {
    const segments = row.path;
    const cells = row.lines.map((line) => this.cellOf(line));
    if (table.key === FORM) {
      const titles = this.titlesOf(row.path);
      return {
        segments,
        label: titles.pop() ?? "The whole answer",
        group: titles.join(" › "),
        cells,
      };
    }
    const numbers = row.path.flatMap((segment) => (typeof segment === "number" ? segment + 1 : []));
    return { segments, label: numbers.join("."), unpaired: this.unpairedOf(row), cells };
  }

  private cellOf(index: number): BriefCell {
    const cells = this.lines.cells(index);
    const faults = cells.flatMap((cell, run) =>
      cell && cell.verdict !== "correct" && this.hasRuns
        ? { run, verdict: cell.verdict, given: textOf(cell.predicted) }
        : [],
    );
    return {
      index,
      column: this.layout.columnOf.at(index),
      expected: textOf(cells.find(Boolean)!.gold),
      ...(faults.length > 0 && { faults }),
    };
  }
}
