import { comparable } from "../../stats/ranks";

/** The figures that an order can go by. Contextual AI's paper gives only the last. */
export type OrderBy = "valueF1" | "perfectRate" | "passRate";

/** What parts equals in perfect documents. */
export type ThenBy = "valueF1" | "perfectRecords";

type Figures = Partial<Record<OrderBy | ThenBy | "costPerPage", number | null>>;

const higher = (a: number | null | undefined, b: number | null | undefined) =>
  comparable(b ?? 0) - comparable(a ?? 0);

const costOf = ({ costPerPage }: Figures) => costPerPage || Number.MAX_VALUE;

/**
 * Best first. Perfect documents often tie, and are then told apart by a second figure, and by cost.
 */
export const orderBy =
  (figure: OrderBy, then: ThenBy = "valueF1") =>
  (a: Figures, b: Figures) =>
    higher(a[figure], b[figure]) ||
    (figure === "perfectRate" ? higher(a[then], b[then]) || Math.sign(costOf(a) - costOf(b)) : 0);

/** Each item's rank. Equals share one, and the next rank skips: 1, 2, 2, 4. */
export function ranksOf<T extends Figures>(
  items: T[],
  figure: OrderBy,
  then?: ThenBy,
): Map<T, number> {
  const order = orderBy(figure, then);
  const sorted = items.toSorted(order);
  const ranks = new Map<T, number>();
  sorted.forEach((item, at) => {
    const before = sorted[at - 1];
    ranks.set(item, before && order(before, item) === 0 ? ranks.get(before)! : at + 1);
  });
  return ranks;
}
