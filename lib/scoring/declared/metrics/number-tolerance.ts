import type { Matcher } from "../../column";
import { ROUNDING } from "../../work";
import { asNumber, numberParam, type Metric } from "./metric";

type Numeric = number | bigint;

function distance(a: Numeric, b: Numeric): number {
  const whole = (value: Numeric) => typeof value === "bigint" || Number.isInteger(value);
  const past53Bits = (typeof a === "bigint" || typeof b === "bigint") && whole(a) && whole(b);
  return Math.abs(past53Bits ? Number(BigInt(a) - BigInt(b)) : Number(a) - Number(b));
}

export const numberTolerance: Metric = (params): Matcher<Numeric> => {
  const tolerance = numberParam(params, "tolerance", 0.001) + ROUNDING;
  const bucketOf = (value: number) => Math.round(value / (4 * tolerance));
  // From ten million up, binary fractions are off by more than the allowance for rounding.
  const slack = (gold: Numeric) => Math.min(tolerance / 4, Number.EPSILON * Math.abs(Number(gold)));
  return {
    prepare: asNumber,
    matches: (gold, predicted) =>
      distance(gold, predicted) <=
      tolerance + (Number.isInteger(Number(gold) - Number(predicted)) ? 0 : slack(gold)),
    buckets(form, side) {
      const value = Number(form);
      // A bucket is wider than the margin on both sides, so the gold's range spans at most three.
      const offsets = side === "gold" ? [-1.5 * tolerance, 0, 1.5 * tolerance] : [0];
      const buckets = [...new Set(offsets.map((offset) => bucketOf(value + offset)))];
      // Integers this large may be within the tolerance and yet round to numbers that are not.
      return Math.abs(value) > 2 ** 52 ? [...buckets, "huge"] : buckets;
    },
  };
};
