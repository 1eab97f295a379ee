import { stringifyJson, type Json } from "../json/value";
import { isBlank, type ExplainedCell } from "../scoring";
import { dateMistake } from "./dates";
import { quote } from "./describe-values";
import type { ExpectedValues } from "./expected-values";
import type { Mistake } from "./kinds";
import { numberIn, numberMistake } from "./numbers";
import { formatMistake, lengthMistake, misreading, plainOf } from "./texts";

const textOf = (value: Json) => (typeof value === "string" ? value : stringifyJson(value));

function different(expected: Json, given: Json): Mistake {
  const way = `gives ${quote(given)} in place of ${quote(expected)}`;
  const areTexts = typeof expected === "string" && typeof given === "string";
  return { kind: "different", way, remedy: areTexts ? { same: [expected, given] } : undefined };
}

/** The first kind that fits a wrong cell. */
export function wrongValue(cell: ExplainedCell, others: ExpectedValues): Mistake {
  const expected = cell.gold!.value;
  const given = cell.predicted!.value;
  const misplacement = () => others.misplacement(cell.anchor, given);
  // Only the unified rules count a blank as a value.
  if (isBlank(given) && isBlank(expected))
    return { kind: "format", way: `writes a blank as ${stringifyJson(given)}` };
  if (isBlank(given)) return { kind: "different", way: "is blank where a value is expected" };
  if (isBlank(expected))
    return misplacement() ?? { kind: "different", way: "gives a value where a blank is expected" };

  const { decimalMark, dateOrder } = cell.metrics[0]?.traits ?? {};
  const due = numberIn(expected, decimalMark);
  const stated = numberIn(given, decimalMark);
  const areNumbers = due !== undefined && stated !== undefined;
  const areTexts = typeof expected === "string" && typeof given === "string";
  const asRead =
    (areNumbers ? numberMistake(due, stated) : undefined) ??
    (areTexts ? dateMistake(expected, given, dateOrder) : undefined);
  if (asRead) return asRead;
  if (areNumbers && due === stated) {
    const isText = !areTexts && typeof given === "string";
    const way = isText ? "gives a number as text" : "writes the same number in another way";
    return { kind: "format", way };
  }
  if (!areTexts && textOf(expected) === textOf(given))
    return { kind: "format", way: "gives the same value as another type" };

  const a = plainOf(textOf(expected));
  const b = plainOf(textOf(given));
  // A digit more or less makes another number, and not a longer text.
  const areAmounts = areNumbers && !areTexts;
  return (
    (areNumbers ? undefined : formatMistake(a, b)) ??
    misplacement() ??
    (areAmounts ? undefined : lengthMistake(a, b)) ??
    misreading(a, b) ??
    different(expected, given)
  );
}
