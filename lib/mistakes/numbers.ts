import { isNumber, type Json } from "../json/value";
import { readNumber, type DecimalMark } from "../scoring";
import { numeral } from "./describe-values";
import type { Mistake } from "./kinds";

/** What is left of floating point's noise is below this share of a number. */
const NOISE = 1e-12;
/** With fewer digits left, 40 for 37 is as likely another number as a rounding. */
const FEWEST_DIGITS_KEPT = 2;

/** The number that a value is or shows, whatever its field's type. */
export function numberIn(value: Json, mark: DecimalMark = "."): number | bigint | undefined {
  if (isNumber(value)) return value;
  return typeof value === "string" ? readNumber(value.replace(/ ?%$/, ""), mark) : undefined;
}

/** The power of ten of a number's first digit, and of its last that is not zero. */
function placesOf(number: number) {
  const [digits, exponent] = Math.abs(number).toExponential().split("e") as [string, string];
  const first = Number(exponent);
  return { first, last: first - Math.max(0, digits.length - 2) };
}

/** The unit to which `short` rounds `long`. Decimals may also be simply dropped. */
function roundingUnit(long: number, short: number): number | undefined {
  const { first, last } = placesOf(short);
  const gap = Math.abs(long) - Math.abs(short);
  const fits = (place: number) => {
    if (place <= placesOf(long).last) return false;
    const isDropped = place <= 0 && gap > 0 && gap < 10 ** place;
    return isDropped || Math.abs(gap) <= 10 ** place / 2 + NOISE * Math.abs(long);
  };
  const places = [Math.min(last, 0), Math.min(last, first + 1 - FEWEST_DIGITS_KEPT)];
  const place = places.find(fits);
  return place === undefined ? undefined : Number(`1e${place}`);
}

export function numberMistake(due: number | bigint, stated: number | bigint): Mistake | undefined {
  const expected = Number(due);
  const given = Number(stated);
  const ratio = given / expected;
  if (ratio === -1) return { kind: "sign", way: "has the opposite sign" };
  if (!(ratio > 0 && ratio < Infinity) || ratio === 1) return undefined;

  const power = Math.round(Math.log10(ratio));
  if (power && Math.abs(ratio / 10 ** power - 1) < NOISE) {
    const factor = numeral(10 ** Math.abs(power));
    return { kind: "scale", way: `is ${factor} times too ${power > 0 ? "large" : "small"}` };
  }
  const unit = roundingUnit(expected, given);
  if (unit) {
    const remedy = unit <= 1 ? { tolerance: unit } : undefined;
    return { kind: "rounded", way: "rounds the number", remedy };
  }
  // A round sum is close to many numbers, so only decimals are taken for rounded away.
  const own = roundingUnit(given, expected);
  if (own && own <= 1)
    return { kind: "rounded", way: "keeps decimals that the ground truth rounds away" };
}
