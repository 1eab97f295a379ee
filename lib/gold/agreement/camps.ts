import { groupBy } from "../../group-by";
import type { Segment } from "../../json/path";
import { canonicalJson, type Json } from "../../json/value";
import { asShape, ground, hasBox, type Evidence, type Shaped, type Tree } from "../../scoring";
import type { Candidate, Cited } from "../dispute";
import type { Comparer } from "./comparer";
import { isEmpty, settled, type Said } from "./reading";

export const namesOf = (said: Said[]) => said.map(({ voice }) => voice).sort();

/** Groups in order of size; equal ones stay in the order met. */
export function groupsOf<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  return [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);
}

/** A cell's value may be the schema's default for a key that was left out. */
export function valueOf({
  value,
  tree,
}: {
  value: Json | undefined;
  tree: Tree | undefined;
}): Json {
  return tree?.kind === "cell" ? tree.value : (value ?? null);
}

function spellingOf(said: Said): Json {
  const value = valueOf(said);
  // The quote keeps a text apart from the list or object that it spells.
  if (typeof value === "string") return `"${value}`;
  return typeof value === "object" ? canonicalJson(value) : value;
}

/**
 * Splits voices into camps that give the same value, largest first. Matching within a tolerance is
 * not transitive, so a camp is the voices that one spelling would accept as gold, and that
 * spelling's voices come first in it.
 */
export function campsOf(said: Said[], comparer: Comparer): Said[][] {
  let spellings = groupsOf(
    said.filter(({ tree }) => !isEmpty(tree)),
    spellingOf,
  );
  const camps: Said[][] = [];
  while (spellings.length) {
    const circles = spellings.map((centre) => {
      const tree = settled(centre[0]!.tree)!;
      return [
        centre,
        ...spellings.filter((other) => other !== centre && comparer.accepts(tree, other[0]!.tree)),
      ];
    });
    const widest = circles.reduce((a, b) => (b.flat().length > a.flat().length ? b : a));
    camps.push(widest.flat());
    spellings = spellings.filter((spelling) => !widest.includes(spelling));
  }
  const blank = said.filter(({ tree }) => isEmpty(tree));
  return (blank.length ? [...camps, blank] : camps).sort((a, b) => b.length - a.length);
}

function placesOf(tree: Shaped | undefined): Evidence[] | undefined {
  return tree?.kind === "cell" ? tree.places : undefined;
}

/**
 * The citations of the one voice that the others bear out best. Pooling them all would make every
 * stray box evidence.
 */
export function citationsOf(camp: Said[], at: Segment[] = []): Cited[] {
  const cited = camp
    .map(({ tree }) => placesOf(asShape(tree, undefined)))
    .filter((places) => places !== undefined);
  if (!cited.length) return [];
  const merits = cited.map((places) =>
    cited.reduce(
      (sum, other) => sum + (other === places ? 0 : ground(places, other)),
      places.some(hasBox) ? 0.5 : 0,
    ),
  );
  const best = cited[merits.indexOf(Math.max(...merits))]!;
  return best.map((place) => ({ at, page: place.page!, bbox: hasBox(place) ? place.bbox : null }));
}

export function candidateOf(camp: Said[]): Candidate {
  const [first] = camp as [Said];
  return {
    value: isEmpty(first.tree) ? null : valueOf(first),
    voices: namesOf(camp),
    citations: citationsOf(camp),
  };
}
