import { UserError } from "../../errors";
import { childOf, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import {
  asShape,
  attachCitations,
  childrenOf,
  Dictionary,
  Group,
  isBlank,
  List,
  prepare,
  propertiesOf,
  rootBranches,
  type GoldDocument,
  type RulebookName,
  type Shaped,
  type Tree,
} from "../../scoring";
import type { Voice } from "../dispute";
import { Comparer } from "./comparer";

/**
 * What the gold or a voice has at one place: the value as written, and the rulebook's cells for it.
 */
export interface Part {
  value: Json | undefined;
  tree: Tree | undefined;
}

export interface Said extends Part {
  voice: string;
}

/** Whether there is nothing here but blanks. */
export function isEmpty(tree: Tree | undefined): boolean {
  if (!tree) return true;
  if (tree.kind === "cell") return isBlank(tree.value);
  for (const child of childrenOf(tree)) if (!isEmpty(child)) return false;
  return true;
}

export function childTree(tree: Shaped | undefined, segment: Segment): Tree | undefined {
  if (typeof segment === "number") return tree?.kind === "list" ? tree.items[segment] : undefined;
  if (tree?.kind === "group")
    return tree.children[tree.shape.slots.get(segment) ?? tree.children.length];
  return tree?.kind === "dictionary" ? tree.entries.get(segment) : undefined;
}

export function below(
  { voice, value, tree }: Said,
  shape: object | undefined,
  segment: Segment,
): Said {
  return { voice, value: childOf(value, segment), tree: childTree(asShape(tree, shape), segment) };
}

/** The keys that any of the objects has, in the schema's order where it gives one. */
export function keysOf(first: Group | Dictionary, others: Part[]): string[] {
  if (first.kind === "group") return first.shape.keys;
  const keys = new Set(first.entries.keys());
  for (const other of others) {
    const tree = asShape(other.tree, first.shape);
    if (tree?.kind === "dictionary") for (const key of tree.entries.keys()) keys.add(key);
  }
  return [...keys];
}

/**
 * A voice's tree with each union settled as its own value picks, so that it can stand where the
 * scorer expects gold.
 */
export function settled(tree: Tree | undefined): Shaped | undefined {
  const own = asShape(tree, undefined);
  if (!own || own.kind === "cell") return own;
  const before = [...childrenOf(own)];
  const after = before.map(settled);
  if (after.every((child, at) => child === before[at])) return own;
  if (own.kind === "group") return new Group(own.shape, after);
  if (own.kind === "list") return new List(own.shape, after);
  return new Dictionary(
    own.shape,
    new Map([...own.entries.keys()].map((key, at) => [key, after[at]!])),
  );
}

/**
 * Reads the gold and every voice with one rulebook, so that any two of them compare as gold and
 * prediction do. Voices come in name order, so that no result depends on the order given. One that
 * says nothing is left out.
 */
export function readVoices(document: GoldDocument, voices: Voice[], rulebookName: RulebookName) {
  const sorted = [...voices].sort((a, b) => (a.name < b.name ? -1 : 1));
  const repeated = sorted.find(({ name }, at) => name === sorted[at + 1]?.name);
  if (repeated)
    throw new UserError(
      "bad_input",
      `Two voices are named "${repeated.name}". Each counts only once.`,
    );

  // The unified rulebook makes a cell of each undeclared root key. Nobody was asked for those, so
  // nobody votes on them.
  const declared = propertiesOf(rootBranches(document.schema));
  const asked = (value: Json) =>
    rulebookName === "unified" && isObject(value)
      ? Object.fromEntries(Object.entries(value).filter(([key]) => declared.has(key)))
      : value;
  const { rulebook, gold, placed } = prepare(
    { ...document, gold: asked(document.gold) },
    undefined,
    rulebookName,
  );

  // Voices are compared with one another, so each is read as gold: a prediction's values are told
  // apart only from the gold's. Where the gold picks the branch of a union, each is then read again
  // in the branches that any of them picked.
  if (rulebookName === "declared")
    for (const { answer } of sorted) rulebook.read(answer.output, "gold");
  const said = sorted.map(({ name, answer: { output, citations = [] } }): Said => {
    const tree = isBlank(output)
      ? undefined
      : rulebook.read(asked(output), rulebookName === "declared" ? "predicted" : "gold");
    attachCitations(tree, citations);
    return { voice: name, value: output, tree };
  });
  const mostPlaces = Math.max(placed, ...sorted.map(({ answer }) => answer.citations?.length ?? 0));
  return {
    gold: { value: document.gold, tree: asShape(gold, undefined) },
    said: said.filter(({ tree }) => !isEmpty(tree)),
    comparer: new Comparer(mostPlaces),
  };
}
