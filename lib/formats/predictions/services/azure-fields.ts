import { isObject, type Json, type JsonObject } from "../../../json/value";
import { childPath } from "../answer/paths";
import type { Shape } from "../answer/shape";
import { eitherCase, objectAt, objectsAt } from "../loose";
import type { Reading } from "../types";
import { Citations, type CitedPlace } from "./citing";

/** An amount, an address or a tick is an object or a word, where a schema may ask for a scalar. */
function fitted(key: string, field: JsonObject, shape: Shape | undefined): Json {
  const value = field[key]!;
  if (/selection_?mark$/i.test(key) && shape?.allows("boolean")) return value === "selected";
  if (!isObject(value) || !shape?.forbidsObject) return value;
  return (shape.allowsNumber ? value.amount : undefined) ?? field.content ?? value;
}

/**
 * Both of Azure's services type their fields: `valueString`, `valueNumber`, `valueArray` and so on.
 * A field without such a key is null.
 */
export function readTypedFields(
  documents: JsonObject[],
  schema: Shape,
  placesOf: (field: JsonObject) => CitedPlace[],
): Reading {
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
    citations.add(path, placesOf(field), field.confidence);
    const key = Object.keys(field).find(
      (each) => /^value[A-Z_]/.test(each) && field[each] !== null,
    );
    if (key === undefined) return null;
    if (/^value_?object$/i.test(key)) return readObject(field[key], shape, path);
    if (!/^value_?array$/i.test(key)) return fitted(key, field, shape);
    return objectsAt(field[key]).map((item, at) => read(item, shape?.items(), childPath(path, at)));
  }

  const [first, ...others] = documents.filter(({ fields }) => isObject(fields));
  return {
    output: first && readObject(first.fields, schema, ""),
    citations: citations.list,
    problem: others.length
      ? `the service split it into ${others.length + 1} parts, and only the first is scored.`
      : undefined,
  };
}

/** Pages, with their `width` and `height`, by number. */
export function pagesByNumber(pages: JsonObject[]): Map<Json | undefined, JsonObject> {
  return new Map(pages.map((page) => [eitherCase(page, "pageNumber"), page]));
}
