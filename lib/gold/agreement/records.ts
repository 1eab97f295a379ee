import { addTo } from "../../group-by";
import { childOf } from "../../json/path";
import { asShape, List, type Position, type Tree } from "../../scoring";
import type { Comparer } from "./comparer";
import { isEmpty, settled, type Said } from "./reading";

/** A voice's item of a list. */
export interface Item extends Said {
  index: number;
}

export function itemsOf({ voice, value, tree }: Said, shape: Position): Item[] {
  const list = asShape(tree, shape);
  if (list?.kind !== "list") return [];
  return list.items.flatMap((item, index) =>
    isEmpty(item) ? [] : { voice, index, value: childOf(value, index), tree: item },
  );
}

export function listOf(shape: Position, items: { tree: Tree | undefined }[]): List {
  return new List(
    shape,
    items.map(({ tree }) => tree),
  );
}

/**
 * Gathers the voices' items into records, each holding at most one item of a voice. The longest
 * list starts them off, and each further one is paired with the records so far: one pairing a
 * voice, not one for every two voices. A new record follows the one that came before it in its own
 * voice's list.
 */
export function gatherRecords<T extends Item>(
  lists: T[][],
  shape: Position,
  comparer: Comparer,
): T[][] {
  let records: { tree: Tree | undefined; items: T[] }[] = [];
  for (const items of lists.filter((list) => list.length).sort((a, b) => b.length - a.length)) {
    const partners = comparer.sameRecords(listOf(shape, records), listOf(shape, items));
    const recordOf = new Map(partners.map((partner, record) => [partner, record]));
    const added = new Map<number, typeof records>();
    let previous = -1;
    items.forEach((item, at) => {
      const record = recordOf.get(at);
      if (record === undefined) {
        addTo(added, previous, { tree: settled(item.tree), items: [item] });
      } else {
        records[record]!.items.push(item);
        previous = record;
      }
    });
    records = (added.get(-1) ?? []).concat(
      records.flatMap((record, at) => [record, ...(added.get(at) ?? [])]),
    );
  }
  return records.map(({ items }) => items.sort((a, b) => (a.voice < b.voice ? -1 : 1)));
}
