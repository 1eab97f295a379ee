// A field's conventions are settled once for a whole benchmark, and then written into its schemas.
// From there on they are stated like any other rule, and a document is scored by itself.
import { groupBy } from "../../group-by";
import type { Json } from "../../json/value";
import { NOTATION_KEYWORDS } from "../declared/traits";
import { withKeywords } from "../schema/keywords";
import { Place, type Choice, type Said, type Topic } from "./place";
import type { Sign } from "./signs";

/** The order of day and month, or the decimal mark, that holds for a field. */
export interface Convention {
  field: string;
  topic: Topic;
  value: Choice;
  source: Said["source"] | "ground truth" | "other date fields" | "default";
  /** A value of the ground truth that shows it. */
  example?: string;
  /** A value of the ground truth that can only be read the other way, and so is. */
  exception?: string;
  /** The schemas do not yet say it, and it changes how values are read. */
  isNew: boolean;
}

const CHOICES = {
  dateOrder: ["month first", "day first"],
  decimalMark: [".", ","],
} as const;

/** The one of two choices that has more votes. */
function winner(topic: Topic, votesFor: (choice: Choice) => number): Choice | undefined {
  const [usual, other] = CHOICES[topic];
  const lead = votesFor(usual) - votesFor(other);
  return lead > 0 ? usual : lead < 0 ? other : undefined;
}

/** The signs of each field. Schemas that say different things of one field are kept apart. */
function byField(signs: Sign[]): Sign[][] {
  const keyOf = ({ field, topic, said }: Sign) => JSON.stringify([field, topic, said?.value]);
  return [...groupBy(signs, keyOf).values()];
}

function ownConvention(signs: Sign[]): Convention {
  const { field, topic, said } = signs[0]!;
  const [usual, other] = CHOICES[topic];
  const exampleOf = (choice: Choice) =>
    signs.find(({ shown }) => shown[choice])?.shown[choice]!.example;
  const withPoints = signs.find((sign) => sign.withPoints)?.withPoints;
  const shown = winner(topic, (choice) =>
    signs.reduce((sum, sign) => sum + (sign.shown[choice]?.count ?? 0), 0),
  );
  const found = shown ?? (withPoints ? other : undefined);
  const value = said?.value ?? found ?? usual;
  return {
    field,
    topic,
    value,
    source: said?.source ?? (found ? "ground truth" : "default"),
    example: exampleOf(value) ?? (value === other ? withPoints : undefined),
    exception: exampleOf(value === usual ? other : usual),
    // Left unsaid, a date with points is day first, and any other month first.
    isNew: !said && (value === other || (!!withPoints && !!shown)),
  };
}

/** A field that shows no order takes its namesakes' in other schemas, or else most fields'. */
function borrowOrder(convention: Convention, known: Convention[]): Convention {
  if (convention.topic !== "dateOrder" || convention.source !== "default") return convention;
  const orderOf = (others: Convention[]) =>
    winner("dateOrder", (choice) => others.filter(({ value }) => value === choice).length);
  const value = orderOf(known.filter(({ field }) => field === convention.field)) ?? orderOf(known);
  if (!value) return convention;
  return { ...convention, value, source: "other date fields", isNew: value === "day first" };
}

/** The conventions of a benchmark's fields, from the signs of all of its documents in id order. */
export function settleConventions(signs: Sign[]): Convention[] {
  const own: Convention[] = [];
  const known: Convention[] = [];
  for (const group of byField(signs)) {
    const convention = ownConvention(group);
    if (group[0]!.isText && !group[0]!.said && !convention.isNew) continue;
    own.push(convention);
    if (convention.source !== "default" && group.some(({ inText }) => !inText))
      known.push(convention);
  }
  return own.map((convention) => borrowOrder(convention, known));
}

/**
 * A schema with the new conventions written into those of its fields that say nothing themselves.
 * The same object if there are none, as is usual.
 */
export function withConventions(schema: Json, conventions: Convention[]): Json {
  const fresh = conventions.filter(({ isNew }) => isNew);
  if (!fresh.length) return schema;
  const root = Place.rootOf(schema);
  const edits = fresh.flatMap(({ field, topic, value }) => {
    const place = root.find(field);
    return !place || place.said(topic)
      ? []
      : { field, keywords: { [NOTATION_KEYWORDS[topic]]: value } };
  });
  return withKeywords(schema, edits);
}
