import { UserError } from "../errors";
import { parseJson } from "../formats/json-text";
import { checkShape } from "../formats/limits";
import type { Segment } from "../json/path";
import { typeOf, type Json } from "../json/value";
import { branchesOfType, propertiesOf, rootBranches } from "../scoring";

/** The types other than null that a schema names at a place; none if it does not say. */
export function typesAt(schema: Json, segments: Segment[]): string[] {
  const branches = segments.reduce(
    (around, segment) =>
      typeof segment === "number"
        ? branchesOfType(around, "array").flatMap((list) => list.items())
        : (propertiesOf(around).get(segment) ?? []),
    rootBranches(schema),
  );
  return [...new Set(branches.flatMap(({ types }) => types))].filter((type) => type !== "null");
}

/**
 * What a reviewer's typing means in a place of these types. The schema decides, since the gold
 * there is in doubt: a postcode must not become a number, nor "1,200" text. Where it allows either,
 * the `present` value decides.
 */
export function typedValue(typed: string, types: string[], present: Json): Json {
  const text = typed.trim();
  const parsed = parseJson(text, "The value");
  const allowsText = !types.length || types.includes("string");
  if (allowsText && (types.length === 1 || typeof present === "string"))
    return !parsed.broken && text.startsWith('"') ? parsed.value : text;

  const wanted = types.length ? `The schema wants ${types.join(" or ")} here.` : "";
  if (parsed.broken) {
    if (allowsText && !/^[[{]/.test(text)) return text;
    throw new UserError(
      "bad_request",
      `The value must be JSON, but ${parsed.broken.detail}. ${wanted}`.trim(),
    );
  }
  const { value } = parsed;
  checkShape(value, "The value");
  if (typeof value === "number" && !Number.isFinite(value))
    throw new UserError("bad_request", "The number is too large.");
  const fits = (type: string) =>
    type.replace("integer", "number") === typeOf(value).replace("integer", "number");
  if (value === null || !types.length || types.some(fits)) return value;
  if (allowsText) return text;
  throw new UserError("bad_request", `The value is of type ${typeOf(value)}. ${wanted}`);
}
