import { isObject, type Json, type JsonObject } from "../../json/value";
import { unwrapSchema } from "../../scoring";
import { isUnion, layerFinder, textIn, type Layers, type LayersOf } from "./layers";
import { keyOfName, MAX_ROWS, type FieldRow, type FieldType } from "./rows";

/** These tie fields together by name, so the fields of an object that has one stay as they are. */
const TIES = ["if", "not", "dependencies", "dependentRequired", "dependentSchemas"];

const SCALARS = new Map<Json, FieldType>([
  ["string", "text"],
  ["number", "number"],
  ["integer", "integer"],
  ["boolean", "boolean"],
]);

const LISTS: Partial<Record<FieldType, FieldType>> = {
  text: "texts",
  number: "numbers",
  group: "table",
};

/** A row, and the part of the schema that it stands for. */
export interface StoredRow {
  row: FieldRow;
  schema: Json;
  layers?: Layers;
  /** Those of a list's items. */
  items?: Layers;
}

/** The one type that a schema allows beside null. */
function jsonTypeOf(core: JsonObject): Json | undefined {
  const implied = core.properties ? "object" : core.items ? "array" : core.enum ? "string" : [];
  const types = [core.type ?? implied].flat().filter((type) => type !== "null");
  return types.length === 1 && !isUnion(core) ? types[0] : undefined;
}

function choicesIn({ enum: members }: JsonObject): string[] | undefined {
  const choices = Array.isArray(members) ? members.filter((member) => member !== null) : [];
  return choices.length && choices.every((each) => typeof each === "string") ? choices : undefined;
}

const keysIn = ({ properties }: JsonObject) =>
  isObject(properties) ? Object.keys(properties) : [];

/** The type of anything but a list. */
function typeOf(layers: Layers): FieldType {
  const { core } = layers;
  const type = jsonTypeOf(core);
  if (type === "object") {
    const keys = keysIn(core);
    const isTied = layers.all.some((layer) => TIES.some((tie) => tie in layer));
    return keys.length && !keys.includes("") && !isTied ? "group" : "other";
  }
  if (core.enum) return type === "string" && choicesIn(core) ? "choice" : "other";
  if (type === "string" && textIn(layers, "format") === "date") return "date";
  return SCALARS.get(type ?? null) ?? "other";
}

function readRow(schema: Json, layersOf: LayersOf, keys: string[]): StoredRow {
  const key = keys.at(-1)!;
  const parent = keys.length > 1 ? JSON.stringify(keys.slice(0, -1)) : "";
  const placed = { id: JSON.stringify(keys), parent, key };
  if (!isObject(schema))
    return { row: { ...placed, name: key, type: "other", description: "" }, schema };

  const layers = layersOf(schema);
  const { core } = layers;
  const isList = jsonTypeOf(core) === "array" && !core.prefixItems;
  const items = isList && isObject(core.items) ? layersOf(core.items) : undefined;
  const type = items ? (LISTS[typeOf(items)] ?? "other") : typeOf(layers);
  const { title } = schema;
  const row: FieldRow = {
    ...placed,
    name: typeof title === "string" && keyOfName(title) === key ? title : key,
    type,
    description: textIn(layers, "description") ?? "",
    ...(type === "choice" && { choices: choicesIn(core) }),
  };
  return { row, schema, layers, items };
}

/** Nothing if the schema is not an object of named fields, or has more than a table can hold. */
export function readRows(root: Json): { top: Layers; stored: StoredRow[] } | undefined {
  if (!isObject(root)) return undefined;
  const layersOf = layerFinder(root);
  const top = layersOf(root);
  const isEmpty = jsonTypeOf(top.core) === "object" && !keysIn(top.core).length;
  if (typeOf(top) !== "group" && (!isEmpty || isObject(top.core.additionalProperties)))
    return undefined;

  const stored: StoredRow[] = [];
  function visit({ core }: Layers, keys: string[]) {
    for (const key of keysIn(core)) {
      if (stored.length > MAX_ROWS) return;
      const each = readRow((core.properties as JsonObject)[key]!, layersOf, [...keys, key]);
      stored.push(each);
      if (each.row.type === "group") visit(each.layers!, [...keys, key]);
      if (each.row.type === "table") visit(each.items!, [...keys, key]);
    }
  }
  visit(top, []);
  return stored.length > MAX_ROWS ? undefined : { top, stored };
}

export const readTable = (schema: Json): FieldRow[] | undefined =>
  readRows(unwrapSchema(schema))?.stored.map(({ row }) => row);
