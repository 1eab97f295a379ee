import { formatPath, valueAt, type Segment } from "../json/path";
import { canonicalJson, type Json } from "../json/value";
import { isBlank, type ExplainedCell } from "../scoring";

/** Among other gaps, a list's last row or two are missing by chance. */
const SURELY_CUT = 3;

interface Unpaired {
  rows: Set<number>;
  /** Of a list that the answer gives: for each row, all those that are the same. */
  twins?: number[][];
  /** Of a list that is expected: the row from which it is cut off. */
  cutAt?: number;
}

function twinsIn(list: Json[]): number[][] {
  const byText = new Map<string, number[]>();
  return list.map((row, at) => {
    const text = canonicalJson(row);
    const twins = byText.get(text) ?? [];
    byText.set(text, twins);
    twins.push(at);
    return twins;
  });
}

function cutOf(list: Json[], missing: Set<number>): number {
  let from = list.length;
  let lost = 0;
  for (; from > 0 && (missing.has(from - 1) || isBlank(list[from - 1])); from--)
    if (missing.has(from - 1)) lost++;
  return lost === missing.size || lost >= SURELY_CUT ? from : Infinity;
}

function rowOf({ gold, predicted, unpairedDepth }: ExplainedCell) {
  const { path } = (gold ?? predicted)!;
  const list = path.slice(0, unpairedDepth - 1);
  return { list, key: `${Boolean(gold)}${JSON.stringify(list)}`, row: Number(path[list.length]) };
}

const listAt = (root: Json | undefined, path: Segment[]) => [valueAt(root, path) ?? []].flat();

/** The rows that one answer lacks or adds. All are noted before any is asked about. */
export class UnpairedRows {
  private readonly lists = new Map<string, Unpaired>();

  note(cell: ExplainedCell, output: Json | undefined): void {
    const { list, key, row } = rowOf(cell);
    if (!this.lists.has(key)) {
      const twins = cell.gold ? undefined : twinsIn(listAt(output, list));
      this.lists.set(key, { rows: new Set(), twins });
    }
    this.lists.get(key)!.rows.add(row);
  }

  /** Whether an omitted cell's row is missing along with all that follow it. */
  isCutOff(cell: ExplainedCell, gold: Json): boolean {
    const { list, key, row } = rowOf(cell);
    const missing = this.lists.get(key)!;
    missing.cutAt ??= cutOf(listAt(gold, list), missing.rows);
    return row >= missing.cutAt;
  }

  /** The path of the answer's row that a hallucinated cell's row repeats. */
  original(cell: ExplainedCell): string | undefined {
    const { list, key, row } = rowOf(cell);
    const { rows, twins } = this.lists.get(key)!;
    const twin = twins![row]?.find((other) => other < row || !rows.has(other));
    return twin === undefined ? undefined : formatPath([...list, twin]);
  }
}
