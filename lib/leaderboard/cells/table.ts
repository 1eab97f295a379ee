import { LRUCache } from "lru-cache";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { ExpectedValues } from "../../mistakes/expected-values";
import { Mistakes } from "../../mistakes/mistakes";
import { explainerOf } from "../../scoring";
import { Lines } from "./lines";
import { Anchors, PackedCells } from "./packed-cells";
import type { CellQuery, TablesQuery } from "./query";
import { replay } from "./replay";
import { schemaFaultsIn } from "./schema-faults";
import type { CellRow, CellWindow, TablesView } from "./schemas";
import { select, type Selection } from "./select";
import { type CellSources, NO_ANSWER, unpackDocument, unpackRun } from "./sources";
import { Tables } from "./tables";
import { viewRow, type Grounds } from "./view";

/** All the cells of one document for some submissions, laid out from their stored traces. */
export class CellTable {
  private readonly document: BenchmarkDocument;
  private readonly lines: Lines;
  private readonly counts: CellWindow["counts"] = [];
  private readonly grounds: Grounds[] = [];
  private readonly schemaFaultAt: ReturnType<typeof schemaFaultsIn>;
  private laidOut: Tables | undefined;
  // A page asks by turns for its list and for the boxes on a page of the PDF.
  private readonly selections = new LRUCache<string, Selection>({ max: 3 });

  constructor(sources: CellSources) {
    this.document = unpackDocument(sources);
    this.schemaFaultAt = schemaFaultsIn(this.document);
    const explain = explainerOf(this.document, sources.rulebook);
    const expected = new Anchors();
    const values = new ExpectedValues(this.document.gold);
    // One answer is unpacked at a time.
    const runs = sources.runs.map((packed) => {
      const run = unpackRun(packed);
      const cells = new PackedCells(expected);
      const mistakes = new Mistakes(values, run.answer, (note) =>
        replay(explain, run, (cell) => {
          note(cell);
          cells.push(cell);
        }),
      );
      this.counts.push(cells.counts);
      this.grounds.push({ mistakes, judged: run.trace.judged });
      return cells;
    });
    if (!runs.length) {
      const cells = new PackedCells(expected);
      replay(explain, NO_ANSWER, (cell) => cells.push(cell));
      runs.push(cells);
    }
    this.lines = new Lines(runs);
  }

  window(query: CellQuery): CellWindow {
    const { around, limit } = query;
    const { lines, groups } = this.selectionFor(query);
    const wanted =
      around === undefined
        ? -1
        : lines.findIndex((line) => (groups.get(line)?.last ?? line) >= around);
    const offset = wanted < 0 ? query.offset : wanted - (wanted % limit);
    const rows = lines.slice(offset, offset + limit).map((line): CellRow => {
      const cells = this.lines.cells(line);
      const row = viewRow(line, cells, this.document, this.grounds);
      const group = groups.get(line);
      if (!group || group.cells === 1) {
        const schemaFault = this.schemaFaultAt(cells.find(Boolean)!.anchor);
        return schemaFault ? { ...row, schemaFault } : row;
      }
      const { last, ...size } = group;
      const depth = this.lines.unpairedDepth(line);
      const lastPath = this.lines.path(last, depth);
      return { ...row, path: this.lines.path(line, depth), group: { ...size, lastPath } };
    });
    return { rows, offset, total: lines.length, counts: this.counts };
  }

  tables(query: TablesQuery): TablesView {
    this.laidOut ??= new Tables(this.lines, this.document.schema, this.counts.length > 0);
    return this.laidOut.view(query);
  }

  private selectionFor(query: CellQuery): Selection {
    // With no submission, no record is missing.
    const expand = query.expand || !this.counts.length;
    const key = JSON.stringify([query.verdict, query.search, expand, query.page]);
    const selection = this.selections.get(key) ?? select(this.lines, { ...query, expand });
    this.selections.set(key, selection);
    return selection;
  }
}
