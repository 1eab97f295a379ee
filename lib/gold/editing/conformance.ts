import { UserError } from "../../errors";
import { childOf, entriesOf, formatPath, valueAt, type Segment } from "../../json/path";
import type { Json } from "../../json/value";
import { Validator, type GoldDocument, type Violation } from "../../scoring";
import type { GoldEdit } from "./types";

/** A list is emptied, and anything else becomes null. */
export const blankFor = (value: Json | undefined) => (Array.isArray(value) ? [] : null);

/**
 * The gold with a value put in place, arranged so that the validator meets that value first. It
 * reports each rule only once, and a rule that another row breaks already would hide this one. So
 * the other rows become holes, which keep the indexes and which it skips.
 */
function withValueFirst(gold: Json | undefined, segments: Segment[], value: Json): Json {
  const [segment, ...rest] = segments;
  if (segment === undefined) return value;
  const inner = withValueFirst(childOf(gold, segment), rest, value);
  if (typeof segment === "string") {
    const others = entriesOf(gold).filter(([key]) => key !== segment);
    return Object.fromEntries([[segment, inner], ...others]) as Json;
  }
  const rows: Json[] = [];
  rows.length = Array.isArray(gold) ? gold.length : 0;
  rows[segment] = inner;
  return rows;
}

function writtenBy(edit: GoldEdit, gold: Json): Json | undefined {
  if (edit.kind === "blank") return blankFor(valueAt(gold, edit.segments));
  return edit.kind === "set" || edit.kind === "add record" ? edit.value : undefined;
}

const breach = ({ path, message }: Violation) =>
  new UserError("bad_input", `That would break the schema: ${path || "the document"} ${message}.`);

/**
 * Refuses edits that write a value which the schema forbids, or that break a rule which the gold
 * kept, such as a list's least length. Faults that the gold has elsewhere do not count.
 */
export function checkConformance(
  { schema, gold }: GoldDocument,
  edits: GoldEdit[],
  edited: Json,
): void {
  const validator = new Validator(schema);
  for (const edit of edits) {
    const value = writtenBy(edit, gold);
    if (value === undefined) continue;
    const place = formatPath(edit.segments);
    const violation = validator
      .violations(withValueFirst(gold, edit.segments, value))
      .find(({ path }) => path.startsWith(place) && /^$|^[.[]/.test(path.slice(place.length)));
    if (violation && edit.kind === "blank")
      throw new UserError("bad_input", `The schema does not allow ${place} to be blank.`);
    if (violation) throw breach(violation);
  }
  const alreadyBroken = new Set(validator.violations(gold).map(({ rule }) => rule));
  const [violation] = validator.violations(edited, alreadyBroken);
  if (violation) throw breach(violation);
}
