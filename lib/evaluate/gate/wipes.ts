// A field that occurs in three documents cannot fail a sign-flip test, whose least p is then 1/8.
// So a field that has lost all its values is measured against how often the rest of the run loses
// values. A holding is the values that the baseline had right in one field of one document.
import { sum } from "../../stats/sample";
import type { FieldCounts } from "./answer-cells";

/** Holdings are compared with those of like size. These are the least sizes of each class. */
const SIZES = [1, 2, 3, 5];
/** A few values of a wiped column may still be right by luck. */
const MAX_KEPT = 0.1;
/** Each takes a pass over all the fields. Those that had the most values go first. */
const MAX_TESTED = 200;

export interface Holdings {
  /** By class of size: how many there are, and how many of them were lost. */
  held: number[];
  lost: number[];
  rightBefore: number;
  rightAfter: number;
  /** The fall in right values, over the documents in which there was one. */
  valuesLost: number;
  /** The documents that expect a value, and those in which the baseline missed most. */
  documents: number;
  missed: number;
  /** Those of the missed documents in which the new run does not. */
  recovered: number;
}

export const noHoldings = (): Holdings => ({
  held: SIZES.map(() => 0),
  lost: SIZES.map(() => 0),
  rightBefore: 0,
  rightAfter: 0,
  valuesLost: 0,
  documents: 0,
  missed: 0,
  recovered: 0,
});

const isLost = (before: number, after: number) => before > 0 && after <= MAX_KEPT * before;
const missesMost = ({ values, rightValues }: FieldCounts) => 2 * rightValues < values;

export function addHolding(total: Holdings, before: FieldCounts, after: FieldCounts): void {
  if (!before.values) return;
  total.documents++;
  total.rightBefore += before.rightValues;
  total.rightAfter += after.rightValues;
  total.valuesLost += Math.max(0, before.rightValues - after.rightValues);
  if (missesMost(before)) total.missed++;
  if (missesMost(before) && !missesMost(after)) total.recovered++;
  if (!before.rightValues) return;
  const size = SIZES.findLastIndex((least) => before.rightValues >= least);
  total.held[size]!++;
  if (isLost(before.rightValues, after.rightValues)) total.lost[size]!++;
}

const isWiped = ({ rightBefore, rightAfter }: Holdings) => isLost(rightBefore, rightAfter);

/** `a.b[].c` lies in `a`, `a.b`, `a.b[]` and itself. */
const partsAround = (field: string) =>
  [...field.matchAll(/\.|\[\]|$/g)].map(({ index }) => field.slice(0, index));

/** The chance that a field is wiped, if it loses values as these fields do. */
function chanceAmong(others: Holdings[]): (field: Holdings) => number {
  const share = (part: (each: Holdings) => number, whole: (each: Holdings) => number) =>
    sum(others.map(part)) / sum(others.map(whole)) || 0;
  const ofValue = share(
    ({ valuesLost }) => valuesLost,
    ({ rightBefore }) => rightBefore,
  );
  const ofHolding = SIZES.map((least, size) => {
    const seen = share(
      ({ lost }) => lost[size]!,
      ({ held }) => held[size]!,
    );
    return Math.max(seen, ofValue ** least);
  });
  const churn = share(
    ({ recovered }) => recovered,
    ({ missed }) => missed,
  );
  return ({ held, missed, documents }) => {
    // Where misses come and go, a field that the baseline often missed is easily missed again.
    // One miss does not make it such a field, unless that was its only document.
    const misses = missed === documents ? missed : Math.max(0, missed - 1);
    const own = (churn * misses) / documents;
    return held.reduce((all, count, size) => all * Math.max(ofHolding[size]!, own) ** count, 1);
  };
}

/**
 * The fields that are wiped by more than chance: those for which the chances of all fields that are
 * as hard to wipe add up to `level` at most.
 */
export function findWipes(all: [field: string, holdings: Holdings][], level: number): Set<string> {
  const fields = all
    .filter(([, { rightBefore }]) => rightBefore)
    .map(([field, holdings]) => ({ field, holdings, parts: partsAround(field) }));
  const standing = new Set(
    fields.flatMap(({ holdings, parts }) => (isWiped(holdings) ? [] : parts)),
  );

  function isBeyondChance({ holdings, parts }: (typeof fields)[number]): boolean {
    // The columns of a list that is wiped whole must not excuse each other.
    const wipedPart = parts.find((part) => !standing.has(part)) ?? parts.at(-1)!;
    const others = fields.filter((other) => !other.parts.includes(wipedPart));
    const chanceOf = chanceAmong(others.map((other) => other.holdings));
    const own = chanceOf(holdings);
    const rarer = fields.map((each) => chanceOf(each.holdings)).filter((chance) => chance <= own);
    return sum(rarer) <= level;
  }

  const wiped = fields
    .filter(({ holdings }) => isWiped(holdings))
    .sort((a, b) => b.holdings.rightBefore - a.holdings.rightBefore)
    .slice(0, MAX_TESTED);
  return new Set(wiped.filter(isBeyondChance).map(({ field }) => field));
}
