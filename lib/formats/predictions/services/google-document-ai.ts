import { groupBy } from "../../../group-by";
import { isObject, type Json, type JsonObject } from "../../../json/value";
import { lastStep } from "../../disk/paths";
import { readNumber } from "../../parsing/places";
import type { Shape } from "../answer/shape";
import { eitherCase, listAt, objectAt, objectsAt, stated } from "../loose";
import { boxAround, fromPageIndex, WHOLE_PAGE, type CitedPlace } from "./citing";
import { readFieldTree, type Contents } from "./field-tree";
import { withoutFields, type Service } from "./service";

// Protocol buffers leave out a number that is 0, so an absent page or coordinate is that.

/** A batch saves the document without the response around it. */
const documentOf = (response: JsonObject) => objectAt(response.document ?? response);

/** A child's type may start with its parent's: `line_item/amount`. Python saves it as `type_`. */
function nameOf({ type, type_ }: JsonObject): string {
  const name = type ?? type_;
  return typeof name === "string" ? lastStep(name) : "";
}

const sureness = ({ confidence }: JsonObject) => readNumber(confidence) ?? 0;

/** Entities as fields. Where the schema asks for one value and there are several, the surest counts. */
function fieldsOf(entities: Json | undefined, shape: Shape | undefined): JsonObject {
  const byName = groupBy(objectsAt(entities), nameOf);
  return Object.fromEntries(
    [...byName].map(([name, items]) => {
      const isList = shape?.child(name)?.allows("array") ?? items.length > 1;
      const surest = items.reduce((a, b) => (sureness(b) > sureness(a) ? b : a));
      return [name, isList ? { items } : surest];
    }),
  );
}

function numberIn(normalized: JsonObject): number | null {
  const money = eitherCase(normalized, "moneyValue");
  if (!isObject(money))
    return readNumber(
      eitherCase(normalized, "floatValue") ?? eitherCase(normalized, "integerValue"),
    );
  const nanos = (readNumber(money.units) ?? 0) * 1e9 + (readNumber(money.nanos) ?? 0);
  return nanos / 1e9;
}

function dateIn(normalized: JsonObject): string | undefined {
  const { year, month, day } = objectAt(eitherCase(normalized, "dateValue"));
  const parts = [year, month, day].map(readNumber);
  if (!parts.every(Boolean)) return undefined;
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** Other normalised text may come from Google's own records, so the printed text goes before it. */
function valueOf(entity: JsonObject, shape: Shape | undefined): Json {
  const normalized = objectAt(eitherCase(entity, "normalizedValue"));
  const printed = stated(eitherCase(entity, "mentionText"));
  const isTicked = eitherCase(normalized, "booleanValue");
  if (typeof isTicked === "boolean" && !shape?.allows("string")) return isTicked;
  const number = numberIn(normalized) ?? readNumber(normalized.text) ?? readNumber(printed);
  if (number !== null && shape?.allowsNumber) return number;
  return dateIn(normalized) ?? printed ?? stated(normalized.text) ?? null;
}

function open(entity: JsonObject, shape: Shape | undefined): Contents {
  if (entity.items) return { items: entity.items };
  const hasParts = listAt(entity.properties).length > 0 && !shape?.forbidsObject;
  return hasParts
    ? { fields: fieldsOf(entity.properties, shape) }
    : { value: valueOf(entity, shape) };
}

function placesOf(entity: JsonObject): CitedPlace[] {
  return objectsAt(eitherCase(objectAt(eitherCase(entity, "pageAnchor")), "pageRefs")).map(
    (ref) => {
      const corners = eitherCase(objectAt(eitherCase(ref, "boundingPoly")), "normalizedVertices");
      const points = objectsAt(corners).map(({ x = 0, y = 0 }) => [x, y]);
      return { page: fromPageIndex(ref.page ?? 0), bbox: boxAround(points, WHOLE_PAGE) };
    },
  );
}

const isEntity = (each: JsonObject) =>
  ["mentionText", "pageAnchor", "normalizedValue"].some((key) => eitherCase(each, key));

const isPage = (each: JsonObject) => "dimension" in each && "layout" in each;

/** A revision names its `agent` if a person made it, and its `processor` otherwise. */
const isByPerson = (revision: JsonObject) =>
  Boolean(stated(revision.agent) ?? stated(eitherCase(revision, "humanReview")));

export const googleDocumentAi: Service = {
  name: "Google Document AI",
  recognises(response) {
    const { entities, pages } = documentOf(response);
    return objectsAt(entities).some(isEntity) || objectsAt(pages).some(isPage);
  },
  read(response, schema) {
    const { entities, pages, revisions, error } = documentOf(response);
    if (objectsAt(revisions).some(isByPerson))
      return { error: "a person revised it. Save the processor's own response" };
    if (objectAt(error).code) return { error };
    if (!stated(entities)) return withoutFields("a Document AI response without entities");
    return {
      ...readFieldTree(fieldsOf(entities, schema), schema, { open, placesOf }),
      pages: listAt(pages).length || undefined,
    };
  },
};
