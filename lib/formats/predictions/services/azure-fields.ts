import { isObject, type Json, type JsonObject } from "../../../json/value";
import type { Shape } from "../answer/shape";
import { eitherCase } from "../loose";
import type { Reading } from "../types";
import { readFieldTree, type Contents, type FieldFormat } from "./field-tree";
import { withoutFields } from "./service";

/**
 * The API names a field's type in its key: `valueString`, `valueArray` and so on. The Form
 * Recognizer SDKs save a `kind` or a `value_type` beside a plain key.
 */
function typed(field: JsonObject): { type: Json | undefined; value: Json | undefined } {
  const savedType = field.kind ?? field.value_type;
  if (savedType) return { type: savedType, value: field.value ?? field.values ?? field.properties };
  const key = Object.keys(field).find((each) => /^value[A-Z_]/.test(each) && field[each] !== null);
  return { type: key?.replace(/^value_?/, ""), value: key && field[key] };
}

function open(field: JsonObject, shape: Shape | undefined): Contents {
  const { type, value } = typed(field);
  const is = (name: RegExp) => typeof type === "string" && name.test(type);
  const printed = field.content ?? field.text;
  // What was found, but could not be read as its type, has only its printed text.
  if (value === undefined) return { value: printed || null };
  if (is(/^(object|dictionary)$/i)) return { fields: value };
  if (is(/^(array|list)$/i)) return { items: value };
  if (is(/^selection_?mark$/i) && shape?.allows("boolean")) return { value: value === "selected" };
  // The JavaScript SDK makes a day into an instant.
  if (is(/^date$/) && typeof value === "string") return { value: value.replace(/T00:00:00.*/, "") };
  if (!isObject(value) || !shape?.forbidsObject) return { value };
  // An amount or an address is an object, where the schema asks for a scalar.
  return { value: (shape.allowsNumber ? value.amount : undefined) ?? printed ?? value };
}

export function readTypedFields(
  documents: JsonObject[],
  schema: Shape,
  placesOf: FieldFormat["placesOf"],
): Reading {
  const [first, ...others] = documents.filter(({ fields }) => isObject(fields));
  if (!first) return withoutFields("an Azure analysis of text and layout");
  return {
    ...readFieldTree(first.fields, schema, { open, placesOf }),
    problem: others.length
      ? `the service split it into ${others.length + 1} parts, and only the first is scored.`
      : undefined,
  };
}

/** Pages, with their `width` and `height`, by number. */
export function pagesByNumber(pages: JsonObject[]): Map<Json | undefined, JsonObject> {
  return new Map(pages.map((page) => [eitherCase(page, "pageNumber") ?? page.page, page]));
}
