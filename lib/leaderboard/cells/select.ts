import { fieldOfPath } from "../../json/path";
import type { Lines } from "./lines";
import type { CellQuery } from "./query";

interface Group {
  last: number;
  records: number;
  cells: number;
}

/** The lines that a query shows. */
export interface Selection {
  lines: number[];
  /** By its first line, each stretch of missing or invented records that is shown as one row. */
  groups: Map<number, Group>;
}

export function hasVerdict(lines: Lines, line: number, verdict: CellQuery["verdict"]): boolean {
  const verdicts = lines.verdicts(line);
  if (verdict === "faulty") return verdicts.some((each) => each && each !== "correct");
  if (verdict === "disagreement") return verdicts.some((each) => each !== verdicts[0]);
  return verdicts.includes(verdict);
}

function filterOf(lines: Lines, { verdict, search, page }: CellQuery) {
  const sought = search?.trim().toLowerCase();
  // A field's name, such as rows[].amount, finds its cell in every row.
  const searched = (line: number) =>
    sought?.includes("[]") ? fieldOfPath(lines.path(line)) : lines.path(line);
  return (line: number) =>
    (!verdict || hasVerdict(lines, line, verdict)) &&
    (!page || lines.isOnPage(line, page)) &&
    (!sought || searched(line).toLowerCase().includes(sought));
}

export function select(lines: Lines, query: CellQuery): Selection {
  const keeps = filterOf(lines, query);
  const selection: Selection = { lines: [], groups: new Map() };
  let open: { list: string; record: string; group: Group } | undefined;
  for (let line = 0; line < lines.length; line++) {
    const isKept = keeps(line);
    const depth = isKept && !query.expand ? lines.unpairedDepth(line) : 0;
    if (!depth) {
      if (isKept) selection.lines.push(line);
      open = undefined;
      continue;
    }
    const run = lines.firstRun(line);
    const list = `${lines.verdicts(line)[run]} ${run} ${lines.path(line, depth - 1)}`;
    const record = lines.path(line, depth);
    if (open?.list !== list) {
      open = { list, record, group: { last: line, records: 1, cells: 0 } };
      selection.lines.push(line);
      selection.groups.set(line, open.group);
    }
    if (record !== open.record) open.group.records++;
    open.record = record;
    open.group.last = line;
    open.group.cells++;
  }
  return selection;
}
