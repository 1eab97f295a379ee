/**
 * The heaviest matching of a small table, by the Hungarian method: rows enter one at a time along a
 * shortest augmenting path. Returns each row's column, or -1. `weights` is row-major and not
 * negative.
 */
export function solveDense(weights: number[], rows: number, columns: number): number[] {
  // Spare columns of weight zero let a row stay unpaired.
  const width = Math.max(rows, columns);
  const rowPrice = new Array<number>(rows).fill(0);
  const columnPrice = new Array<number>(width).fill(0);
  const rowOf = new Array<number>(width).fill(-1);
  const columnOf = new Array<number>(rows).fill(-1);
  const slack = new Array<number>(width);
  const reachedFrom = new Array<number>(width);
  const done = new Array<boolean>(width);

  for (let root = 0; root < rows; root++) {
    slack.fill(Infinity);
    done.fill(false);
    let column = -1;
    for (let row = root; row >= 0; row = rowOf[column]!) {
      let least = Infinity;
      for (let at = 0; at < width; at++) {
        if (done[at]) continue;
        const gap =
          rowPrice[row]! + columnPrice[at]! - (at < columns ? weights[row * columns + at]! : 0);
        if (gap < slack[at]!) {
          slack[at] = gap;
          reachedFrom[at] = row;
        }
        if (slack[at]! < least || (slack[at] === least && rowOf[at]! < 0)) {
          least = slack[at]!;
          column = at;
        }
      }
      rowPrice[root]! -= least;
      for (let at = 0; at < width; at++) {
        if (!done[at]) slack[at]! -= least;
        else {
          rowPrice[rowOf[at]!]! -= least;
          columnPrice[at]! += least;
        }
      }
      done[column] = true;
    }
    while (column >= 0) {
      const row = reachedFrom[column]!;
      const freed = columnOf[row]!;
      rowOf[column] = row;
      columnOf[row] = column;
      column = freed;
    }
  }
  return columnOf.map((column, row) =>
    column < columns && weights[row * columns + column]! > 0 ? column : -1,
  );
}
