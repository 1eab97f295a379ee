import { lengthTag } from "../formats/names/tags";
import type { Sheet } from "./kit/sheet";
import type { Capture } from "./pdf/capture";

const LONG_LIST = 50;
const ENORMOUS_LIST = 1000;
const HAYSTACK_DECOYS = 10;
const DENSE_FORM_ENTRIES = 25;

/** For each top-level list, how many records were printed and on which pages. */
function listsOf({ printings }: Sheet) {
  const lists = new Map<string, { records: number; pages: Set<number> }>();
  for (const [path, [first]] of printings) {
    const [, name, index] = /^([^[]+)\[(\d+)\]/.exec(path) ?? [];
    if (!name) continue;
    const { records = 0, pages = new Set<number>() } = lists.get(name) ?? {};
    lists.set(name, {
      records: Math.max(records, Number(index) + 1),
      pages: pages.add(first!.page),
    });
  }
  return [...lists.values()];
}

/**
 * Worked out from what was drawn, never declared, so that a tag cannot outlive a change of layout.
 */
export function tagsOf(sheet: Sheet, capture?: Capture): string[] {
  const lists = listsOf(sheet);
  const holds = {
    "challenge:T1": lists.some(({ records }) => records >= LONG_LIST),
    "challenge:T2": sheet.decoys >= HAYSTACK_DECOYS,
    "challenge:T3": sheet.pages.some((page) => page.formEntries >= DENSE_FORM_ENTRIES),
    "structure:S1": sheet.structures.has("merged headers"),
    "structure:S2": sheet.structures.has("pivoted"),
    "structure:S3": lists.some(({ pages }) => pages.size > 1),
    "structure:S4": lists.some(({ records }) => records >= ENORMOUS_LIST),
    "structure:S5": sheet.structures.has("table in a cell"),
    "perception:P1": capture !== undefined,
    "perception:P2": capture === "scan",
  };
  return [
    lengthTag(sheet.pages.length),
    ...Object.entries(holds).flatMap(([tag, held]) => (held ? [tag] : [])),
  ];
}
