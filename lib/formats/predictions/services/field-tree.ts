import type { Json, JsonObject } from "../../../json/value";
import { childPath } from "../answer/paths";
import type { Shape } from "../answer/shape";
import { objectAt, objectsAt } from "../loose";
import type { Reading } from "../types";
import { Citations, type CitedPlace } from "./citing";

export type Contents = { fields: Json | undefined } | { items: Json | undefined } | { value: Json };

/** How a service that wraps every field in an object says what the field holds, and where. */
export interface FieldFormat {
  open(field: JsonObject, shape: Shape | undefined): Contents;
  placesOf(field: JsonObject): CitedPlace[];
}

/** The plain answer in a tree of wrapped fields, with their places and confidence. */
export function readFieldTree(fields: Json | undefined, schema: Shape, format: FieldFormat) {
  const citations = new Citations();

  function readObject(fields: Json | undefined, shape: Shape | undefined, path: string): Json {
    return Object.fromEntries(
      Object.entries(objectAt(fields)).map(([key, field]) => [
        key,
        read(objectAt(field), shape?.child(key), childPath(path, key)),
      ]),
    );
  }

  function read(field: JsonObject, shape: Shape | undefined, path: string): Json {
    citations.add(path, format.placesOf(field), field.confidence);
    const contents = format.open(field, shape);
    if ("value" in contents) return contents.value;
    if ("fields" in contents) return readObject(contents.fields, shape, path);
    const items = objectsAt(contents.items);
    return items.map((item, at) => read(item, shape?.items(), childPath(path, at)));
  }

  return { output: readObject(fields, schema, ""), citations: citations.list } satisfies Reading;
}
