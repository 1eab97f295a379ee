import { formatPath, type Segment } from "../../json/path";
import type { Json } from "../../json/value";
import type { ExplainedCell, Verdict } from "../../scoring";
import { Integers, type PackedCells } from "./packed-cells";

/** Several runs' cells side by side. A line is one cell of the document, as each answered it. */
export class Lines {
  /** For each run and line, the index of its cell there, or -1. */
  private readonly cellOf: Integers[];

  /**
   * Every run lists the ground truth's cells in one order. What runs add in between shares a line
   * if it is at the same place.
   */
  constructor(private readonly runs: PackedCells[]) {
    this.cellOf = runs.map(() => new Integers());
    const add = (line: number[]) => line.forEach((cell, run) => this.cellOf[run]!.push(cell));
    const next = runs.map(() => 0);
    const added = new Map<string | number, number[]>();
    for (;;) {
      runs.forEach((cells, run) => {
        while (next[run]! < cells.length && cells.verdictAt(next[run]!) === "hallucinated") {
          const at = next[run]!++;
          const key = cells.unpairedDepthAt(at) ? added.size : JSON.stringify(cells.at(at).anchor);
          if (!added.has(key))
            added.set(
              key,
              runs.map(() => -1),
            );
          added.get(key)![run] = at;
        }
      });
      if (added.size) {
        added.forEach(add);
        added.clear();
      }
      if (next[0] === runs[0]!.length) return;
      add(next);
      for (let run = 0; run < next.length; run++) next[run]!++;
    }
  }

  get length(): number {
    return this.cellOf[0]!.length;
  }

  /** The first run that has a cell on the line. */
  firstRun(line: number): number {
    return this.cellOf.findIndex((cells) => cells.at(line) >= 0);
  }

  cells(line: number): (ExplainedCell | undefined)[] {
    return this.each(line, (cells, at) => cells.at(at));
  }

  verdicts(line: number): (Verdict | undefined)[] {
    return this.each(line, (cells, at) => cells.verdictAt(at));
  }

  /** The depth of the unpaired record that the line lies in for every run, or 0. */
  unpairedDepth(line: number): number {
    const depths = this.each(line, (cells, at) => cells.unpairedDepthAt(at));
    const depth = depths[this.firstRun(line)]!;
    return depths.every((each) => each === undefined || each === depth) ? depth : 0;
  }

  someValue(line: number, test: (value: Json | undefined) => boolean): boolean {
    return this.each(line, (cells, at) => cells.valuesAt(at).some(test)).includes(true);
  }

  isOnPage(line: number, page: number): boolean {
    return this.each(line, (cells, at) => cells.isOnPage(at, page)).includes(true);
  }

  path(line: number, depth?: number): string {
    const run = this.firstRun(line);
    return formatPath(this.runs[run]!.pathAt(this.cellOf[run]!.at(line)).slice(0, depth));
  }

  /** Its path in the ground truth. In a row that a run invents, it is the path in that run. */
  place(line: number): { path: Segment[]; inventor: number } {
    const run = this.firstRun(line);
    const cells = this.runs[run]!;
    const at = this.cellOf[run]!.at(line);
    if (cells.verdictAt(at) !== "hallucinated") return { path: cells.pathAt(at), inventor: -1 };
    const depth = cells.unpairedDepthAt(at);
    const { anchor } = cells.at(at);
    return depth ? { path: cells.pathAt(at), inventor: run } : { path: anchor, inventor: -1 };
  }

  private each<T>(line: number, read: (cells: PackedCells, at: number) => T): (T | undefined)[] {
    return this.runs.map((cells, run) => {
      const at = this.cellOf[run]!.at(line);
      return at < 0 ? undefined : read(cells, at);
    });
  }
}
