import { childField, type Segment } from "../../json/path";
import { branchesOfType, propertiesOf, type Branch } from "../../scoring";
import { formerNamesOf, presentKeys } from "../fields/former-names";
import { keyOfName } from "../fields/rows";

/** A step into a list that takes one row an item. */
export const EACH_ROW = null;
export type Step = Segment | typeof EACH_ROW;

/** Where in a value a heading leads, and what the schema asks for there. */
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
  const renamed = [...(presentKeys(properties) ?? [])];
  // A key may itself hold dots, so every place at which it could end is tried.
  for (let length = words.length; length > 0; length--) {
    const written = words.slice(0, length).join(".");
    const alike = [...properties.keys()].filter((key) => plainName(key) === plainName(written));
    const [, heir] = renamed.find(([former]) => plainName(former) === plainName(written)) ?? [];
    const key = properties.has(written) ? written : alike.length === 1 ? alike[0] : heir;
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

/** As the scorer names it, such as `lines[].amount`. */
export const fieldOf = (steps: Step[]) =>
  steps.reduce<string>(
    (field, step) => (typeof step === "string" ? childField(field, step) : `${field}[]`),
    "",
  );

/** A schema that refers to itself has no end. */
const MAX_DEPTH = 6;
const MAX_FIELDS = 5000;

function fieldsIn(root: Branch[]): Target[] {
  const fields: Target[] = [];
  function visit(branches: Branch[], steps: Step[]) {
    if (steps.length > MAX_DEPTH || fields.length > MAX_FIELDS) return;
    const items = itemsOf(branches);
    if (propertiesOf(items).size) return visit(items, [...steps, EACH_ROW]);
    const properties = propertiesOf(branches);
    if (!properties.size) fields.push({ steps, branches });
    for (const [key, child] of properties) visit(child, [...steps, key]);
  }
  visit(root, []);
  return fields;
}

/**
 * Finds the one field that a heading names without being its path: by its last key, by all its keys
 * in a row, as `vendor_name` does, or by its title.
 */
export function fieldGuesser(root: Branch[]): (heading: string) => Target | undefined {
  let byName: Map<string, Target | undefined> | undefined;
  function index() {
    const names = new Map<string, Target | undefined>();
    for (const field of fieldsIn(root)) {
      const keys = field.steps.filter((step) => typeof step === "string");
      const titles = field.branches
        .flatMap((branch) => branch.keyword("title"))
        .filter((title) => typeof title === "string");
      const known = [keys.at(-1) ?? "", keys.join(""), ...titles, ...formerNamesOf(field.branches)];
      for (const name of new Set(known.map(plainName)))
        names.set(name, names.has(name) ? undefined : field);
    }
    return names;
  }
  const find = (name: string) => (byName ??= index()).get(plainName(name));
  // A field that was named in a sheet as "Invoice #" has the key `invoice_number`.
  return (heading) =>
    heading ? (find(heading) ?? find(keyOfName(heading) || heading)) : undefined;
}

/** The fields that none of these paths fills. A group with no column at all counts as one. */
export function fieldsWithoutColumn(branches: Branch[], paths: Step[][], field = ""): string[] {
  if (paths.some((path) => !path.length)) return [];
  if (!paths.length && field) return [field];
  const inside = (kept: Step[][]) => kept.map((path) => path.slice(1));
  const items = itemsOf(branches);
  if (items.length) return fieldsWithoutColumn(items, inside(paths), `${field}[]`);
  return [...propertiesOf(branches)].flatMap(([key, child]) => {
    const own = paths.filter(([first]) => first === key);
    return fieldsWithoutColumn(child, inside(own), childField(field, key));
  });
}
