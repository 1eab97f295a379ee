import { addTo } from "../../group-by";
import { eachCell, hashNumber, type List, type Reading } from "../../scoring";

/** For each value, the one row that has it, or -1 if several do. */
function ownersIn(list: List): Map<Reading, number> {
  const owners = new Map<Reading, number>();
  list.items.forEach((item, row) =>
    eachCell(item, ({ reading }) =>
      owners.set(reading, (owners.get(reading) ?? row) === row ? row : -1),
    ),
  );
  return owners;
}

/**
 * Pairs the rows that are plainly the same: equal ones, then those which are alone on both sides in
 * having some value and have a `likeness` above zero. The scorer would part such rows where two
 * chance resemblances add up to more cells, and in a long list they do.
 */
export function anchorRows(
  left: List,
  right: List,
  likeness: (row: number, other: number) => number,
): number[] {
  const partners = new Array<number>(left.items.length).fill(-1);
  const taken = new Uint8Array(right.items.length);
  const takeBest = (row: number, others: Iterable<number>) => {
    let most = 0;
    for (const other of others) {
      const alike = likeness(row, other);
      if (alike <= most) continue;
      partners[row] = other;
      most = alike;
    }
    if (most) taken[partners[row]!] = 1;
  };

  const equal = new Map<number, number[]>();
  for (let other = right.items.length - 1; other >= 0; other--) {
    const item = right.items[other];
    if (item) addTo(equal, hashNumber(item.hash), other);
  }
  left.items.forEach((item, row) => {
    const twin = item && equal.get(hashNumber(item.hash))?.pop();
    if (twin !== undefined) takeBest(row, [twin]);
  });
  if (!partners.includes(-1) || !taken.includes(0)) return partners;

  const leftOwners = ownersIn(left);
  const rightOwners = ownersIn(right);
  left.items.forEach((item, row) => {
    if (partners[row] !== -1) return;
    const others = new Set<number>();
    eachCell(item, ({ reading }) => {
      const other = leftOwners.get(reading) === row ? (rightOwners.get(reading) ?? -1) : -1;
      if (other >= 0 && !taken[other]) others.add(other);
    });
    takeBest(row, others);
  });
  return partners;
}
