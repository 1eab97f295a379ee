import type { CellRow, ValueView } from "@/lib/leaderboard/cells/schemas";
import type { DrawnBox } from "./page-frame";

const boxesOn = (page: number, value: ValueView | null) =>
  value?.places.flatMap((place) => (place.page === page && place.bbox ? [place.bbox] : [])) ?? [];

export const firstPageOf = (row: CellRow | undefined) =>
  [row?.gold, ...(row?.answers ?? []).map(({ predicted }) => predicted)].find(
    (value) => value?.places.length,
  )?.places[0]!.page;

/**
 * The chosen cell's expected and cited boxes, and a faint box for every other cell on the page,
 * which chooses it.
 */
export function boxesOf(
  page: number,
  selected: CellRow | undefined,
  onPage: CellRow[],
  choose: (row: CellRow) => void,
): DrawnBox[] {
  const cited = (row: CellRow) => row.answers.flatMap(({ predicted }) => boxesOn(page, predicted));
  const all = onPage.flatMap((row) => {
    const kind = row.answers.some(({ verdict }) => verdict && verdict !== "correct")
      ? ("faulty" as const)
      : ("other" as const);
    const gold = boxesOn(page, row.gold);
    return row.index === selected?.index
      ? []
      : (gold.length ? gold : cited(row)).map((bbox) => ({
          kind,
          bbox,
          title: row.path,
          onClick: () => choose(row),
        }));
  });
  // Many cells can share one place, such as a heading over their rows, and their tints would add
  // up.
  const others = [
    ...new Map(all.toReversed().map((box) => [`${box.kind} ${box.bbox}`, box])).values(),
  ];
  if (!selected) return others;
  return [
    ...boxesOn(page, selected.gold).map((bbox) => ({ kind: "gold" as const, bbox })),
    ...cited(selected).map((bbox) => ({ kind: "cited" as const, bbox })),
    ...others,
  ];
}
