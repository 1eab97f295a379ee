import { shortened } from "../../display";
import { entriesOf } from "../../json/path";
import { isObject, stringifyJson, type Json } from "../../json/value";
import { eachCell, prepare, readAs, type RulebookName } from "../../scoring";
import { toStorable } from "../parsing/text";

export interface SampleValue {
  field: string;
  /** As JSON, so that text can be told from a number. */
  value: string;
  /** What the rules take it for, such as "8 February 2023", if not simply for itself. */
  readAs: string | null;
}

/** A few of one document's values, each beside its field. */
export interface Sample {
  id: string;
  file: string;
  values: SampleValue[];
}

const MAX_VALUES = 10;
const MAX_ROWS = 3;
const MAX_KEYS = 200;
const MAX_LENGTH = 100;

/** The first rows of each list show every field, and the rest may be huge. */
function startOf(value: Json): Json {
  if (Array.isArray(value)) return value.slice(0, MAX_ROWS).map(startOf);
  if (!isObject(value)) return value;
  const members = entriesOf(value).slice(0, MAX_KEYS);
  return Object.fromEntries(members.map(([key, child]) => [key, startOf(child)]));
}

const brief = (text: string) => toStorable(shortened(text, MAX_LENGTH));

/** The values that the rules interpret come first, since that is where a guess can be wrong. */
export function sampleValues(value: Json, schema: Json, rulebook: RulebookName): SampleValue[] {
  const { gold: tree } = prepare({ schema, gold: startOf(value), rules: [] }, undefined, rulebook);
  const byField = new Map<string, SampleValue>();
  eachCell(tree, ({ shape, value: each }) => {
    const { field } = shape.position;
    if (each === null || byField.get(field)?.readAs) return;
    const read = readAs(each, shape.metrics);
    if (byField.has(field) && !read) return;
    const shown = { field: brief(field), value: brief(stringifyJson(each)) };
    byField.set(field, { ...shown, readAs: read ? brief(read) : null });
  });
  const all = [...byField.values()];
  const interpreted = all.filter((each) => each.readAs).slice(0, MAX_VALUES / 2);
  const chosen = new Set([...new Set([...interpreted, ...all])].slice(0, MAX_VALUES));
  return all.filter((each) => chosen.has(each));
}
