import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { fieldOfPath, formatPath } from "../../json/path";
import { explainDocument, type Answer, type ExplainedCell, type RulebookName } from "../../scoring";
import type { StoredTrace } from "../../store/formats";
import { replay } from "./replay";
import type { CellQuery, CellWindow } from "./types";
import { viewRow } from "./view";

/** One cell of the document, as each submission answered it. */
export interface Line {
  first: ExplainedCell;
  cells: (ExplainedCell | undefined)[];
}

interface Shown {
  index: number;
  last: number;
  records: number;
  cells: number;
}

export const pathOf = (cell: ExplainedCell, depth?: number) =>
  formatPath((cell.gold ?? cell.predicted)!.path.slice(0, depth));

/** All the cells of one document for some submissions, laid out from their stored traces. */
export class CellTable {
  private readonly lines: Line[] = [];
  private readonly counts: CellWindow["counts"];
  private last: { filter: string; shown: Shown[] } | undefined;

  constructor(
    private readonly document: BenchmarkDocument,
    rulebook: RulebookName,
    private readonly runs: { answer: Answer | undefined; trace: StoredTrace }[],
  ) {
    const explained = runs.length
      ? runs.map(({ answer, trace }) => replay(document, answer, rulebook, trace))
      : [explainDocument(document, undefined, rulebook)];
    this.merge(explained);
    this.counts = runs.map((_, run) => {
      const counts = { correct: 0, wrong: 0, omitted: 0, hallucinated: 0 };
      for (const { verdict } of explained[run]!) counts[verdict]++;
      return counts;
    });
  }

  /**
   * Every run lists the gold's cells in one order. What runs add in between shares a line if it is
   * at the same place.
   */
  private merge(explained: ExplainedCell[][]): void {
    const next = explained.map(() => 0);
    for (;;) {
      const added = new Map<string, Line>();
      explained.forEach((cells, run) => {
        for (let cell; (cell = cells[next[run]!]) && !cell.gold; next[run]!++) {
          const key = cell.unpairedDepth ? `${run} ${next[run]}` : JSON.stringify(cell.anchor);
          if (!added.has(key))
            added.set(key, { first: cell, cells: explained.map(() => undefined) });
          added.get(key)!.cells[run] = cell;
        }
      });
      for (const line of added.values()) this.lines.push(line);
      const cells = explained.map((each, run) => each[next[run]!++]);
      if (!cells[0]) return;
      this.lines.push({ first: cells[0], cells });
    }
  }

  window(query: CellQuery): CellWindow {
    const { around, limit, whole = false } = query;
    const filter = JSON.stringify([
      query.verdict,
      query.search,
      query.path,
      query.expand,
      query.page,
    ]);
    if (this.last?.filter !== filter) this.last = { filter, shown: this.select(query) };
    const { shown } = this.last;
    const wanted = around === undefined ? -1 : shown.findIndex(({ last }) => last >= around);
    const offset = wanted < 0 ? query.offset : wanted - (wanted % limit);
    const rows = shown.slice(offset, offset + limit).map(({ index, last, records, cells }) => {
      const line = this.lines[index]!;
      const row = viewRow(
        index,
        line,
        this.document,
        this.runs.map(({ trace }) => trace),
        whole,
      );
      if (cells === 1) return row;
      const depth = line.first.unpairedDepth;
      return {
        ...row,
        path: pathOf(line.first, depth),
        group: { records, cells, lastPath: pathOf(this.lines[last]!.first, depth) },
      };
    });
    return { rows, offset, total: shown.length, counts: this.counts };
  }

  private select(query: CellQuery): Shown[] {
    const keeps = filterOf(query);
    const shown: Shown[] = [];
    let open: { list: string; record: string } | undefined;
    this.lines.forEach((line, index) => {
      if (!keeps(line)) return void (open = undefined);
      const { first, cells } = line;
      const depth = first.unpairedDepth;
      const grouped =
        depth > 0 &&
        this.runs.length > 0 &&
        !query.expand &&
        cells.every((cell) => !cell || cell.unpairedDepth === depth);
      const list = grouped
        ? `${first.verdict} ${cells.indexOf(first)} ${pathOf(first, depth - 1)}`
        : undefined;
      const record = grouped ? pathOf(first, depth) : "";
      if (open && open.list === list) {
        const run = shown.at(-1)!;
        run.last = index;
        run.cells++;
        if (record !== open.record) run.records++;
      } else {
        shown.push({ index, last: index, records: 1, cells: 1 });
      }
      open = list === undefined ? undefined : { list, record };
    });
    return shown;
  }
}

function filterOf({ verdict, search, path, page }: CellQuery): (line: Line) => boolean {
  const sought = search?.trim().toLowerCase();
  // A field's name, such as rows[].amount, finds its cell in every row.
  const searched = sought?.includes("[]")
    ? (line: Line) => fieldOfPath(pathOf(line.first))
    : (line: Line) => pathOf(line.first);
  const hasVerdict = ({ cells }: Line) => {
    if (verdict === "faulty") return cells.some((cell) => cell && cell.verdict !== "correct");
    if (verdict !== "disagreement") return cells.some((cell) => cell?.verdict === verdict);
    return cells.some((cell) => cell?.verdict !== cells[0]?.verdict);
  };
  const onPage = ({ cells }: Line) =>
    cells.some((cell) =>
      [cell?.gold, cell?.predicted].some((side) =>
        side?.places.some((place) => place.page === page),
      ),
    );
  return (line) =>
    (!verdict || hasVerdict(line)) &&
    (!page || onPage(line)) &&
    (!path || pathOf(line.first) === path) &&
    (!sought || searched(line).toLowerCase().includes(sought));
}
