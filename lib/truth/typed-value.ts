import { UserError } from "../errors";
import { parseJson } from "../formats/parsing/json-text";
import { checkShape } from "../formats/disk/limits";
import type { Segment } from "../json/path";
import { typeOf, type Json } from "../json/value";
import {
  AMBIGUOUS,
  branchesOfType,
  propertiesOf,
  readDay,
  readNumber,
  rootBranches,
  type Branch,
  type DateOrder,
  type DecimalMark,
} from "../scoring";

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const YES_OR_NO: Record<string, boolean> = { yes: true, true: true, no: false, false: false };

const WANTED: Record<string, string> = {
  number: "a number",
  integer: "a whole number",
  boolean: "yes or no",
  array: 'a list, such as ["a", "b"]',
  object: 'a record, such as {"name": "value"}',
};

export const badAnswer = (message: string) => new UserError("bad_request", message);

function branchesAt(schema: Json, segments: Segment[]): Branch[] {
  return segments.reduce(
    (around, segment) =>
      typeof segment === "number"
        ? branchesOfType(around, "array").flatMap((list) => list.items())
        : (propertiesOf(around).get(segment) ?? []),
    rootBranches(schema),
  );
}

const keywordOf = (branches: Branch[], name: string) =>
  branches.flatMap((branch) => branch.keyword(name))[0];

/** A date is written as the field's other dates are. Any other text stays as it was typed. */
function typedText(text: string, branches: Branch[], present: Json): string {
  const holdsDate = typeof present === "string" && ISO_DATE.test(present);
  if (!holdsDate && keywordOf(branches, "format") !== "date") return text;
  const day = readDay(text, keywordOf(branches, "x-date-order") as DateOrder | undefined);
  if (day !== AMBIGUOUS) return day ?? text;
  throw badAnswer(
    `${text} could be day first or month first. Type the month’s name, or YYYY-MM-DD.`,
  );
}

/**
 * "55.726" is fifty-five or fifty-five thousand. It is not taken if the value that it corrects is
 * nearer to the other reading, or if nothing speaks for either.
 */
function checkPlain(text: string, number: number, mark: DecimalMark | undefined, present: Json) {
  const other = readNumber(text, mark === "," ? "." : ",");
  if (typeof other !== "number" || other === number) return;
  const [small, large] = Math.abs(number) < Math.abs(other) ? [number, other] : [other, number];
  const gapOf = (each: number) => Math.abs(Math.log(Math.abs(each / Number(present))));
  const isKnown = typeof present === "number" && present !== 0;
  if (isKnown ? gapOf(number) <= gapOf(other) : mark || number === large) return;
  const decimal = small.toFixed(4).replace(".", mark ?? ".");
  throw badAnswer(`${text} can be read in two ways. Type ${large} or ${decimal}.`);
}

function typedNumber(text: string, branches: Branch[], present: Json): Json | undefined {
  const mark = keywordOf(branches, "x-decimal-mark") as DecimalMark | undefined;
  const number = readNumber(text, mark ?? ".");
  if (typeof number === "number" && !Number.isFinite(number))
    throw badAnswer("The number is too large.");
  if (typeof number === "number") checkPlain(text, number, mark, present);
  return number;
}

/**
 * What someone's typing means at a place, where it may be as the document prints it. The schema
 * decides, since the gold there is in doubt: a postcode must not become a number, nor "1,200" text.
 * Where it allows either, the `present` value decides.
 */
export function typedValue(typed: string, schema: Json, segments: Segment[], present: Json): Json {
  const text = typed.trim();
  const branches = branchesAt(schema, segments);
  const types = [...new Set(branches.flatMap((each) => each.types))].filter(
    (type) => type !== "null",
  );
  const allows = (type: string) => !types.length || types.includes(type);
  const parsed = parseJson(text, "The value");
  const json = parsed.broken ? undefined : parsed.value;

  if (allows("string") && (types.length === 1 || typeof present === "string"))
    return typeof json === "string" ? json : typedText(text, branches, present);
  const number =
    allows("number") || allows("integer") ? typedNumber(text, branches, present) : undefined;
  if (number !== undefined) return number;
  const word = text.toLowerCase();
  if (types.includes("boolean") && Object.hasOwn(YES_OR_NO, word)) return YES_OR_NO[word]!;
  if (json === null) return null;
  if (json !== undefined && typeof json !== "number" && allows(typeOf(json))) {
    checkShape(json, "The value");
    return json;
  }
  if (allows("string") && !/^[[{]/.test(text)) return text;

  const wanted = types.flatMap((type) => WANTED[type] ?? []).join(" or ") || WANTED.object;
  throw badAnswer(`This field takes ${wanted}, and “${text.slice(0, 40)}” cannot be read as that.`);
}
