import { formatPath, setKey, type Segment } from "../../../json/path";
import { isObject, type Json, type JsonObject } from "../../../json/value";
import { readNumber } from "../../places";
import { objectsAt } from "../loose";
import { fromReductoCitation } from "../services/reducto";
import type { Shape } from "./shape";

const NUMBER_AS_TEXT = /^[-+]?\d[\d.,]{0,40}(e[-+]?\d+)?$/i;

function isWrapped(value: JsonObject, shape: Shape): boolean {
  if (!("value" in value) || shape.declares("value")) return false;
  return shape.forbidsObject || Array.isArray(value.citations);
}

/** A confidence in words, such as "high", is no score. */
function citationsOf(leaf: JsonObject, field_path: string): JsonObject[] {
  return [leaf, ...objectsAt(leaf.citations)].flatMap((source) => {
    const { page = null, bbox = null, confidence } = fromReductoCitation(source) ?? source;
    const score = readNumber(confidence);
    return page === null && score === null ? [] : { field_path, page, bbox, confidence: score };
  });
}

/**
 * Walks an answer beside its schema, once. Where the schema asks for a scalar and finds an object
 * with a `value`, that value is put in its place. What the schema does not declare is not entered.
 */
export function readLeaves(output: Json, root: Shape, { unwraps }: { unwraps: boolean }) {
  const citations: JsonObject[] = [];
  const keys = { known: 0, total: 0 };
  const found = { citations, keys, unwrapped: 0, numbersAsText: 0, numberAsText: "" };
  const path: Segment[] = [];

  function read(value: Json, shape: Shape, segment: Segment): Json {
    if (typeof value === "string") {
      if (shape.allowsNumber && NUMBER_AS_TEXT.test(value) && !found.numbersAsText++)
        found.numberAsText = value;
      return value;
    }
    if (typeof value !== "object" || value === null) return value;
    if (unwraps && isObject(value) && isWrapped(value, shape)) {
      found.unwrapped++;
      for (const each of citationsOf(value, formatPath([...path, segment]))) citations.push(each);
      return read(value.value!, shape, segment);
    }
    path.push(segment);
    visit(value, shape);
    path.pop();
    return value;
  }

  function visit(value: Json, shape: Shape): void {
    if (Array.isArray(value)) {
      const items = shape.items();
      for (let at = 0; at < value.length; at++) value[at] = read(value[at]!, items, at);
    } else if (isObject(value)) {
      for (const key in value) {
        const child = shape.child(key);
        if (child || shape.keys.length) keys.total++;
        if (!child) continue;
        keys.known++;
        const before = value[key]!;
        const after = read(before, child, key);
        if (after !== before) setKey(value, key, after);
      }
    }
  }

  visit(output, root);
  return found;
}
