import type { Matcher } from "../../column";
import type { Numeric } from "../../values/number";
import { ROUNDING } from "../../work";
import type { DeclaredMetric } from "../traits";
import { asNumber, numberParam, type Metric } from "./metric";

const TOLERANCE = 0.001;

function distance(a: Numeric, b: Numeric): number {
  const whole = (value: Numeric) => typeof value === "bigint" || Number.isInteger(value);
  const past53Bits = (typeof a === "bigint" || typeof b === "bigint") && whole(a) && whole(b);
  return Math.abs(past53Bits ? Number(BigInt(a) - BigInt(b)) : Number(a) - Number(b));
}

const isStated = (params: DeclaredMetric["params"]) => (params.tolerance ?? null) !== null;

/** Below 1, the default tolerance shrinks with the expected number. */
const shareAt = (gold: Numeric) => Math.min(1, Math.abs(Number(gold)));

/** How far from the expected number an answer may be. */
export function toleranceAt(gold: Numeric, { params, traits }: DeclaredMetric): number {
  const tolerance = numberParam(params, "tolerance", TOLERANCE);
  return isStated(params) || !traits ? tolerance : tolerance * shareAt(gold);
}

/** A scale on which the default tolerance is as wide for small numbers as for large ones. */
function stretched(value: number): number {
  const size = Math.max(Math.abs(value), ROUNDING);
  return size < 1 ? 1 + Math.log(size) : size;
}

export const numberTolerance: Metric = (params, traits): Matcher<Numeric> => {
  const tolerance = numberParam(params, "tolerance", TOLERANCE) + ROUNDING;
  const shrinks = !isStated(params);
  const bucketOf = (value: number) => Math.floor(value / (4 * tolerance) + 0.5);
  // From ten million up, binary fractions are off by more than the allowance for rounding.
  const slack = (gold: Numeric) => Math.min(tolerance / 4, Number.EPSILON * Math.abs(Number(gold)));
  return {
    prepare: (value) => asNumber(value, traits),
    matches(gold, predicted) {
      const allowed = shrinks ? tolerance * shareAt(gold) || ROUNDING : tolerance;
      const isWhole = Number.isInteger(Number(gold) - Number(predicted));
      return distance(gold, predicted) <= allowed + (isWhole ? 0 : slack(gold));
    },
    buckets(form, side) {
      const value = shrinks ? stretched(Number(form)) : Number(form);
      const buckets = [bucketOf(value)];
      // A bucket is wider than the margin on both sides, so the gold's range spans at most three.
      for (let offset = -1.5; side === "gold" && offset < 2; offset += 3) {
        const beside = bucketOf(value + offset * tolerance);
        if (beside !== buckets[0]) buckets.push(beside);
      }
      // Integers this large may be within the tolerance and yet round to numbers that are not.
      return Math.abs(value) > 2 ** 52 ? [...buckets, "huge"] : buckets;
    },
  };
};
