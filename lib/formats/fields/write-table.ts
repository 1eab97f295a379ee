// Writes only what was edited, so whatever the table cannot show stays in the schema as it was.
import { UserError } from "../../errors";
import { isObject, own, sameJson, type Json, type JsonObject } from "../../json/value";
import { unwrapSchema, withKeywords } from "../../scoring";
import { NO_FIELDS } from "../benchmark/schema";
import { FORMERLY, formerNamesIn } from "./former-names";
import { layerFinder, rewrap, without, type Layers, type LayersOf } from "./layers";
import { readRows, type StoredRow } from "./read-table";
import { childrenIn, faultsOf, holdsFields, outline, type FieldRow, type FieldType } from "./rows";

const BLANKS: Record<FieldType, JsonObject> = {
  text: { type: "string" },
  number: { type: "number" },
  integer: { type: "integer" },
  date: { type: "string", format: "date" },
  boolean: { type: "boolean" },
  choice: { type: "string" },
  texts: { type: "array", items: { type: "string" } },
  numbers: { type: "array", items: { type: "number" } },
  table: { type: "array", items: { type: "object" } },
  group: { type: "object" },
  other: {},
};

/** What holds only for values of one form, and what holds only for values of one JSON type. */
const OF_A_FORM = ["format", "enum", "const", "pattern", "default", "examples", "x-subject"];
const OF_A_TYPE = [
  ...["minLength", "maxLength", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
  ...["multipleOf", "items", "prefixItems", "minItems", "maxItems", "uniqueItems", "properties"],
  ...["required", "propertyOrdering", "additionalProperties", "$ref", "anyOf", "oneOf", "allOf"],
  ...["x-equivalents", "x-date-order", "x-decimal-mark"],
];

/** The keywords that list an object's fields. */
const KEY_LISTS = ["required", "propertyOrdering"];

export interface Options {
  /** What is kept under the fields' names. Ground truth is rewritten at once, but outputs never are. */
  named?: "nothing" | "ground truth" | "outputs";
}

function retyped({ all, core }: Layers, from: FieldType, to: FieldType): JsonObject {
  const { type, ...blank } = BLANKS[to];
  const isAlike = type === BLANKS[from].type && type !== "array";
  const merged = Object.assign({}, ...all.toReversed()) as JsonObject;
  const metric = merged.evaluation_config === "skip" ? [] : ["evaluation_config"];
  const stale = isAlike ? ["$ref", "anyOf", "oneOf", "allOf"] : [...OF_A_TYPE, ...metric];
  const mayBeNull = all.length > 1 || !core.type || [core.type].flat().includes("null");
  const kept = without(merged, [...OF_A_FORM, ...stale]);
  return { ...kept, type: mayBeNull ? [type!, "null"] : type!, ...blank };
}

class TableWriter {
  private readonly stored: Map<string, StoredRow>;
  private readonly childrenOf: (id: string) => FieldRow[];

  constructor(
    private readonly layersOf: LayersOf,
    stored: StoredRow[],
    rows: FieldRow[],
    private readonly options: Options,
  ) {
    this.stored = new Map(stored.map((each) => [each.row.id, each]));
    this.childrenOf = childrenIn(rows);
  }

  /** An object with the rows of a parent as its fields. The same schema if they are as they were. */
  object(layers: Layers, parent: string): JsonObject {
    const { all, core } = layers;
    const rows = this.childrenOf(parent);
    const properties = rows.map((row) => [row.key, this.field(row, rows)] as const);
    const before = isObject(core.properties) ? core.properties : {};
    const keys = Object.keys(before);
    const isSame = ([key, schema]: readonly [string, Json], at: number) =>
      key === keys[at] && schema === own(before, key);
    if (properties.length === keys.length && properties.every(isSame)) return all[0]!;

    const keysNow = new Map(rows.map((row) => [this.keyBefore(row), row.key]));
    const follow = (key: Json) =>
      keys.includes(key as string) ? (keysNow.get(key as string) ?? []) : [key];
    const lists = KEY_LISTS.flatMap((keyword) => {
      const list = core[keyword];
      return Array.isArray(list) ? [[keyword, list.flatMap(follow)]] : [];
    });
    return rewrap(layers, {
      ...core,
      properties: Object.fromEntries(properties),
      ...Object.fromEntries(lists),
    });
  }

  /** None for a field that is new where it stands. */
  private keyBefore({ id, parent }: FieldRow): string | undefined {
    const was = this.stored.get(id)?.row;
    return was?.parent === parent ? was.key : undefined;
  }

  private field(row: FieldRow, siblings: FieldRow[]): Json {
    const was = this.stored.get(row.id);
    const typed = this.typed(row, was);
    const filled = holdsFields(row) ? this.filled(typed, row) : typed;
    const named = this.named(this.described(filled, row, was?.row), row, was?.row);
    const written = this.withFormerNames(named, row, siblings);
    // A schema may be a bare `true`.
    return was && !isObject(was.schema) && sameJson(written, {}) ? was.schema : written;
  }

  private typed(row: FieldRow, was: StoredRow | undefined): JsonObject {
    const { type, choices = [] } = row;
    const isRetyped = type !== was?.row.type;
    if (type === "other" && isRetyped)
      throw new UserError("bad_request", `Choose a type for “${row.name}”.`);
    const layers = was?.layers ?? this.layersOf({});
    const schema = isRetyped ? retyped(layers, was?.row.type ?? "other", type) : layers.all[0]!;
    if (type !== "choice" || (!isRetyped && sameJson(choices, was.row.choices))) return schema;
    const now = this.layersOf(schema);
    const mayBeNull = isRetyped
      ? Array.isArray(now.core.type)
      : (now.core.enum as Json[]).includes(null);
    return rewrap(now, { ...now.core, enum: mayBeNull ? [...choices, null] : choices });
  }

  private filled(schema: JsonObject, row: FieldRow): JsonObject {
    const layers = this.layersOf(schema);
    if (row.type === "group") return this.object(layers, row.id);
    const before = layers.core.items as JsonObject;
    const items = this.object(this.layersOf(before), row.id);
    return items === before ? schema : rewrap(layers, { ...layers.core, items });
  }

  private described(schema: JsonObject, { description }: FieldRow, was: FieldRow | undefined) {
    if (description === (was?.description ?? "")) return schema;
    if (description) return { ...schema, description };
    const layers = this.layersOf(schema);
    return rewrap(layers, without(layers.core, ["description"]), ["description"]);
  }

  private named(schema: JsonObject, { name, key }: FieldRow, was: FieldRow | undefined) {
    if (name === was?.name && key === was.key) return schema;
    if (name !== key) return { ...schema, title: name };
    return was && was.name !== was.key ? without(schema, ["title"]) : schema;
  }

  /** Outputs that were made under a former name go on counting, so no other field can have it. */
  private withFormerNames(schema: JsonObject, row: FieldRow, siblings: FieldRow[]): JsonObject {
    const { named = "outputs" } = this.options;
    const before = this.keyBefore(row);
    const earlier = formerNamesIn(schema);
    const all = before === undefined ? [] : [...earlier, ...(named === "nothing" ? [] : [before])];
    const names = all.filter((name) => {
      if (name === row.key) return false;
      const heir = siblings.find(({ key }) => key === name);
      if (!heir || (named !== "outputs" && name !== before)) return !heir;
      throw new UserError(
        "conflict",
        `Answers for “${row.name}” were given under the name “${name}”, so another field cannot take that name. Call “${heir.name}” something else.`,
      );
    });
    if (sameJson(names, earlier)) return schema;
    return names.length ? { ...schema, [FORMERLY]: names } : without(schema, [FORMERLY]);
  }
}

function checkRows(rows: FieldRow[]): void {
  const isTree = new Set(rows.map(({ id }) => id).filter(Boolean)).size === rows.length;
  if (!isTree || outline(rows).length !== rows.length)
    throw new UserError("bad_request", "The fields do not make a table.");
  const [fault] = faultsOf(rows).values();
  if (fault) throw new UserError("bad_request", fault);
}

/** The schema with the table's fields. The same object if nothing was edited. */
export function writeTable(schema: Json, rows: FieldRow[], options: Options = {}): Json {
  checkRows(rows);
  // In this copy no field refers to another, which may be renamed or removed.
  const root = withKeywords(schema, [{ field: "", keywords: {} }]);
  const read = readRows(root);
  if (!read) throw new UserError("bad_request", "These fields can be changed only as JSON Schema.");
  const written = new TableWriter(layerFinder(root), read.stored, rows, options).object(
    read.top,
    "",
  );
  if (written === root) return schema;
  const isWrapped = isObject(schema) && unwrapSchema(schema) !== schema;
  return isWrapped ? { ...schema, schema_definition: written } : written;
}

export const schemaOfRows = (rows: FieldRow[]) => writeTable(NO_FIELDS, rows) as JsonObject;
