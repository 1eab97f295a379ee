import { childField } from "../json/path";
import type { JsonObject } from "../json/value";
import { MONTHS } from "../scoring";

type Scalar = string | number | boolean | null;

/**
 * A value as it is printed. Drawing one records its evidence under its path; a decoy has no path.
 */
export interface Cell<T extends Scalar = Scalar> {
  path: string | null;
  value: T;
  text: string;
}

export const DATE_STYLES = ["slashes", "month first", "day first", "iso"] as const;
export type DateStyle = (typeof DATE_STYLES)[number];

/**
 * One declaration gives a part of the schema, the type of its gold, and the cells that a layout
 * draws.
 */
export interface Field<Gold, Cells> {
  schema: JsonObject;
  bind(gold: Gold, path: string | null, dates: DateStyle): Cells;
}

type Members = Record<string, Field<never, unknown>>;
export type GoldOf<F extends Field<never, unknown>> = Parameters<F["bind"]>[0];
export type CellsOf<F extends Field<never, unknown>> = ReturnType<F["bind"]>;

function scalar<T extends Scalar>(
  schema: JsonObject,
  print: (value: T, dates: DateStyle) => string,
): Field<T, Cell<T>> {
  return { schema, bind: (value, path, dates) => ({ path, value, text: print(value, dates) }) };
}

/** With thousands separators, and in parentheses if negative. */
export function printNumber(value: number, places = 2, unit = ""): string {
  const digits =
    unit +
    Math.abs(value)
      .toFixed(places)
      .replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  return value < 0 ? `(${digits})` : digits;
}

export const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function printDate(date: string, style: DateStyle): string {
  const [year, month, day] = date.split("-");
  const name = capitalize(MONTHS[Number(month) - 1]!).slice(0, 3);
  if (style === "slashes") return `${month}/${day}/${year}`;
  if (style === "month first") return `${name} ${Number(day)}, ${year}`;
  return style === "day first" ? `${Number(day)} ${name} ${year}` : date;
}

export const text = (description: string) =>
  scalar<string>({ type: "string", description }, String);
export const date = (description: string) =>
  scalar<string>({ type: "string", format: "date", description }, printDate);
export const year = (description: string) =>
  scalar<number>({ type: "integer", description }, String);
export const integer = (description: string) =>
  scalar<number>({ type: "integer", description }, (value) => printNumber(value, 0));
export const decimal = (description: string, places = 2) =>
  scalar<number>({ type: "number", description }, (value) => printNumber(value, places));
export const dollars = (description: string) =>
  scalar<number>({ type: "number", description }, (value) => printNumber(value, 2, "$"));
export const percent = (description: string, places = 2) =>
  scalar<number>({ type: "number", description }, (value) => `${printNumber(value, places)}%`);
export const flag = (description: string) =>
  scalar<boolean>({ type: "boolean", description }, (value) => (value ? "X" : ""));
export const choice = (description: string, choices: string[]) =>
  scalar<string>({ type: "string", enum: choices, description }, String);

/** A field that the document may leave blank. */
export function optional<T extends Scalar>({
  schema,
  bind,
}: Field<T, Cell<T>>): Field<T | null, Cell<T | null>> {
  return {
    schema: {
      ...schema,
      type: [schema.type!, "null"],
      description: `${String(schema.description)} Null if left blank.`,
    },
    bind: (value, path, dates) =>
      value === null ? { path, value, text: "" } : bind(value, path, dates),
  };
}

export function mapValues<K extends string, A, B>(
  source: Record<K, A>,
  map: (value: A, key: K) => B,
): Record<K, B> {
  const entries = Object.entries(source) as [K, A][];
  return Object.fromEntries(entries.map(([key, value]) => [key, map(value, key)])) as Record<K, B>;
}

export function group<M extends Members>(
  description: string,
  members: M,
): Field<{ [K in keyof M]: GoldOf<M[K]> }, { [K in keyof M]: CellsOf<M[K]> }> {
  const properties = mapValues(members as Members, (member) => member.schema);
  return {
    schema: {
      type: "object",
      description,
      properties,
      required: Object.keys(members),
      additionalProperties: false,
    },
    bind: (gold, path, dates) =>
      mapValues(members as Members, (member, key) =>
        member.bind(gold[key] as never, path === null ? null : childField(path, key), dates),
      ) as { [K in keyof M]: CellsOf<M[K]> },
  };
}

export function list<Gold, Cells>(
  description: string,
  item: Field<Gold, Cells>,
): Field<Gold[], Cells[]> {
  return {
    schema: { type: "array", description, items: item.schema },
    bind: (gold, path, dates) =>
      gold.map((each, at) => item.bind(each, path === null ? null : `${path}[${at}]`, dates)),
  };
}
