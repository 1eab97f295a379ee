import type { Segment } from "../../json/path";
import { branchesOfType, propertiesOf, type Branch } from "../../scoring";

/** A step into a list that takes one row an item. */
export const EACH_ROW = null;
export type Step = Segment | typeof EACH_ROW;

/** Where in the gold a heading leads, and what the schema asks for there. */
export interface Target {
  steps: Step[];
  branches: Branch[];
}

/** `Invoice Number`, `invoice_number` and `invoiceNumber` are one name. */
export const plainName = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");

const itemsOf = (branches: Branch[]) =>
  branchesOfType(branches, "array").flatMap((list) => list.items());

function below(step: Step, target: Target | undefined): Target | undefined {
  return target && { ...target, steps: [step, ...target.steps] };
}

function followKey(branches: Branch[], words: string[]): Target | undefined {
  const properties = propertiesOf(branches);
  // A key may itself hold dots, so every place at which it could end is tried.
  for (let length = words.length; length > 0; length--) {
    const written = words.slice(0, length).join(".");
    const alike = [...properties.keys()].filter((key) => plainName(key) === plainName(written));
    const key = properties.has(written) ? written : alike.length === 1 ? alike[0] : undefined;
    const target =
      key === undefined ? undefined : below(key, follow(properties.get(key)!, words.slice(length)));
    if (target) return target;
  }
  const anyKey = branchesOfType(branches, "object")
    .flatMap((object) => object.additionalProperties())
    .filter((value) => value.types.length);
  return anyKey.length ? below(words[0]!, follow(anyKey, words.slice(1))) : undefined;
}

function follow(branches: Branch[], words: string[]): Target | undefined {
  if (!words.length) return { steps: [], branches };
  const items = itemsOf(branches);
  if (!items.length) return followKey(branches, words);
  if (/^\d+$/.test(words[0]!)) return below(Number(words[0]), follow(items, words.slice(1)));
  return below(EACH_ROW, follow(items, words));
}

const MAX_HEADING_LENGTH = 500;

/** Reads `vendor.name`, `lines.amount`, `lines[].amount` or `lines[0].amount`. */
export function targetOf(heading: string, root: Branch[]): Target | undefined {
  if (!heading || heading.length > MAX_HEADING_LENGTH) return undefined;
  const path = heading.replace(/\[\*?]/g, "").replace(/\[(\d+)]/g, ".$1");
  return follow(root, heading.split(".")) ?? follow(root, path.replace(/^\$?\./, "").split("."));
}

/** The first of the schema's fields that none of these targets fills, as a heading. */
export function fieldWithoutColumn(
  branches: Branch[],
  paths: Step[][],
  above: string[] = [],
): string | undefined {
  if (paths.some((path) => !path.length)) return undefined;
  if (!paths.length) return above.join(".");
  const inside = (kept: Step[][]) => kept.map((path) => path.slice(1));
  const items = itemsOf(branches);
  if (items.length) return fieldWithoutColumn(items, inside(paths), above);
  for (const [key, child] of propertiesOf(branches)) {
    const own = paths.filter(([first]) => first === key);
    const missing = fieldWithoutColumn(child, inside(own), [...above, key]);
    if (missing !== undefined) return missing;
  }
}
