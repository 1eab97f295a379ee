// Writes a schema as a service accepts it. Each step that changes the answer's shape also says how
// to put it back.
import { count } from "../../display";
import { childField } from "../../json/path";
import { isObject, stringifyJson, type Json, type JsonObject } from "../../json/value";
import { Rejected } from "../faults";
import { DATA, envelop, openEnvelope } from "../models/envelope";
import type { Dialect } from "./dialect";
import { formOf, type Field, type Form } from "./form";
import { restore, type Restored, type Undo } from "./restore";

export interface Translation {
  schema: JsonObject;
  /** What was changed, in sentences. */
  notes: string[];
  propertyCount: number;
  restore(answer: Json): Restored;
}

interface Written {
  schema: JsonObject;
  undo: Undo;
}

const OPTION_NAMES = { scalar: "as_value", list: "as_list", tuple: "as_list" } as const;

const textForm = (path: string, description: string): Form => ({
  kind: "scalar",
  types: ["string"],
  path,
  isNullable: false,
  description,
});

const requiredField = (name: string, form: Form): Field => ({ name, form, isRequired: true });

function described(schema: JsonObject, ...texts: (string | false | undefined)[]): JsonObject {
  const description = [...texts, schema.description].filter(Boolean).join(" ");
  return description ? { ...schema, description } : schema;
}

class Writer {
  readonly notes = new Set<string>();
  propertyCount = 0;

  constructor(private readonly dialect: Dialect) {}

  /** A service's schema is an object. */
  writeRoot(form: Form): Written {
    if (form.kind === "object" || form.kind === "choice") return this.write(form, 0);
    return this.wrap(form, "result", 0);
  }

  private write(form: Form, depth: number, isItem = false): Written {
    const { schema, undo } = this.writeKind(form, depth, isItem);
    return { schema: described(schema, form.description), undo };
  }

  private writeKind(form: Form, depth: number, isItem: boolean): Written {
    switch (form.kind) {
      case "scalar":
        return this.writeScalar(form, isItem);
      case "object":
        return this.writeObject(form.fields, form.path, depth);
      case "list":
        return this.writeList(form.items, depth);
      case "map":
        return this.writeMap(form, depth);
      case "tuple": {
        this.note(form, "is sent as an object with a field for each position");
        const fields = form.positions.map((each, at) => requiredField(`item_${at + 1}`, each));
        const { schema, undo } = this.writeObject(fields, form.path, depth);
        return { schema, undo: { kind: "tuple", fields: undo.fields } };
      }
      case "choice": {
        this.note(form, "has several shapes, so each is sent as a field");
        const fields = form.options.map((option) => {
          const name = OPTION_NAMES[option.kind as "list"] ?? "as_object";
          return { name, form: option, isRequired: false };
        });
        const { schema, undo } = this.writeObject(fields, form.path, depth);
        const asked = described(schema, "Fill in only the one field that fits.");
        return { schema: asked, undo: { kind: "choice", fields: undo.fields } };
      }
    }
  }

  private note({ path }: Pick<Form, "path">, change: string): void {
    this.notes.add(`${path ? `"${path}"` : "The answer"} ${change}, and put back`);
  }

  private writeScalar(form: Form & { kind: "scalar" }, isItem: boolean): Written {
    const { types, members } = form;
    const type = types.length === 1 ? types[0]! : "string";
    if (types.length !== 1) this.note(form, "may have several types, so it is sent as text");
    const takesEnum =
      types.length === 1 &&
      !(this.dialect.hasTextEnums && type !== "string") &&
      !(this.dialect.hasPlainItems && isItem);
    const schema: JsonObject = members && takesEnum ? { type, enum: members } : { type };
    return {
      schema: described(
        schema,
        types.length > 1 && `(Of type ${types.join(" or ")}.)`,
        !types.length && "(Write anything but text as JSON.)",
        members && !takesEnum && `(One of ${members.map(stringifyJson).join(", ")}.)`,
      ),
      undo: types.length === 1 ? { kind: "same" } : { kind: "text", types },
    };
  }

  private writeList(items: Form, depth: number): Written {
    const isList = items.kind === "list" || (items.kind === "map" && !items.fields.length);
    const isGappy = items.kind === "scalar" && items.isNullable && items.types.length > 0;
    const needsObject = this.dialect.hasPlainItems && (isList || isGappy);
    const written = needsObject ? this.wrap(items, "item", depth) : this.write(items, depth, true);
    const schema = isGappy && !needsObject ? this.orNull(written.schema) : written.schema;
    return {
      schema: { type: "array", items: schema },
      undo: { kind: "list", items: written.undo },
    };
  }

  private wrap(form: Form, name: string, depth: number): Written {
    this.note(form, "is sent inside an object");
    const { schema, undo } = this.writeObject([requiredField(name, form)], form.path, depth);
    return { schema, undo: { kind: "wrapped", field: undo.fields[0]! } };
  }

  private writeMap({ fields, values, path }: Form & { kind: "map" }, depth: number): Written {
    if (fields.length) {
      let name = "other_entries";
      while (fields.some((field) => field.name === name)) name += "_";
      const description = "Whatever has no field of its own here.";
      const form: Form = { kind: "map", fields: [], values, path, isNullable: false, description };
      const { schema, undo } = this.writeObject(
        [...fields, requiredField(name, form)],
        path,
        depth,
      );
      return { schema, undo: { ...undo, spreads: name } };
    }
    this.note({ path }, "has keys that are data, so it is sent as a list of entries");
    const key = requiredField("key", textForm(path, "The entry's name."));
    const { schema, undo } = this.writeObject([key, requiredField("entry", values)], path, depth);
    return {
      schema: { type: "array", items: schema },
      undo: { kind: "map", values: undo.fields[1]!.undo },
    };
  }

  private writeObject(fields: Field[], path: string, depth: number) {
    const { maxDepth = Infinity, isStrict, isAlwaysNullable, nulls } = this.dialect;
    if (depth > maxDepth)
      throw new Rejected(`"${path}" lies deeper than the ${maxDepth} levels that it takes`);
    this.propertyCount += fields.length;
    const names = this.namesFor(fields, path);
    const written = fields.map(({ name, form, isRequired }, at) => {
      const { schema, undo } = this.write(form, depth + 1);
      const sent = names[at]!;
      const mayBeAbsent = !isRequired || form.isNullable;
      const canBeNull = isStrict || form.kind === "scalar";
      const isNullable = canBeNull && (mayBeAbsent || isAlwaysNullable);
      const named = described(schema, sent !== name && `The field ${JSON.stringify(name)}.`);
      return {
        schema: isNullable ? this.orNull(named) : named,
        isRequired: isStrict || !mayBeAbsent || (isNullable && nulls !== "not required"),
        field: { sent, name, undo, isNullable: form.isNullable },
      };
    });
    const required = written.filter((each) => each.isRequired).map(({ field }) => field.sent);
    const schema: JsonObject = {
      type: "object",
      properties: Object.fromEntries(written.map((each) => [each.field.sent, each.schema])),
      ...(required.length > 0 && { required }),
      ...(isStrict && { additionalProperties: false }),
    };
    return { schema, undo: { kind: "object" as const, fields: written.map(({ field }) => field) } };
  }

  private namesFor(fields: Field[], path: string): string[] {
    const own = fields.map(({ name }) => name);
    const taken = new Set(own);
    return own.map((name) => {
      if (this.dialect.allowsName?.(name, own) ?? true) return name;
      const letters = name
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .match(/[A-Za-z\d]+/g);
      const stem = `${letters?.join("_") ?? "field"}_`;
      let sent = stem;
      for (let number = 2; taken.has(sent); number++) sent = stem + number;
      taken.add(sent);
      this.note({ path: childField(path, name) }, `is renamed "${sent}"`);
      return sent;
    });
  }

  private orNull(schema: JsonObject): JsonObject {
    const { description, ...rest } = schema;
    const { nulls } = this.dialect;
    if (nulls === "not required") return schema;
    if (nulls === "anyOf")
      return { anyOf: [rest, { type: "null" }], ...(description && { description }) };
    const members = Array.isArray(schema.enum) && { enum: [...schema.enum, null] };
    return { ...schema, type: [schema.type!, "null"], ...members };
  }
}

/** For a service that takes any JSON Schema, so long as its root is an object. */
function asItIs(schema: Json): Translation {
  if (isObject(schema) && schema.type === "object") {
    const same = (output: Json) => ({ output, pathOf: (path: string) => path });
    return { schema, notes: [], propertyCount: 0, restore: same };
  }
  const enveloped = envelop(schema, {});
  const inside = new RegExp(`^${DATA}(?:\\.|(?=\\[))(.+)`, "s");
  return {
    schema: enveloped,
    notes: ["The answer is sent inside an object, and put back"],
    propertyCount: 0,
    restore: (answer) => ({
      output: openEnvelope(answer).output!,
      pathOf: (path) => inside.exec(path)?.[1],
    }),
  };
}

/** Throws `Rejected`, with the reason, if the service cannot be asked for what the schema asks. */
export function translate(schema: Json, dialect: Dialect | undefined): Translation {
  if (!dialect) return asItIs(schema);
  const writer = new Writer(dialect);
  const written = writer.writeRoot(formOf(schema));
  const { propertyCount } = writer;
  const { maxProperties = Infinity } = dialect;
  if (propertyCount > maxProperties)
    throw new Rejected(
      `the schema has ${count(propertyCount)} properties, and it takes ${count(maxProperties)}`,
    );
  return {
    schema: written.schema,
    notes: [...writer.notes],
    propertyCount,
    restore: (answer) => restore(answer, written.undo),
  };
}
