import { plural } from "../../../display";
import { fieldOfPath, formatPath, setKey, type Segment } from "../../../json/path";
import { isObject, type Json, type JsonObject } from "../../../json/value";
import { readNumber } from "../../parsing/places";
import { objectsAt, stated } from "../loose";
import { fromReductoCitation } from "../services/reducto";
import type { Shape } from "./shape";

const NUMBER_AS_TEXT = /^[-+]?\d[\d.,]{0,40}(e[-+]?\d+)?$/i;

const MAX_UNKNOWN_KEYS = 20;
const ROWS_NAMED = 20;

/** A key that every row has need not be spelt out for each. */
const isEarlyRow = (segment: Segment) => typeof segment === "string" || segment < ROWS_NAMED;

export function shapeOf(value: Json): string {
  if (Array.isArray(value)) return "a list";
  return isObject(value) ? "an object" : "a single value";
}

export function wantedBy(shape: Shape): string {
  if (shape.allows("array")) return "a list";
  return shape.allows("object") ? "an object" : "a single value";
}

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
  const found = {
    citations,
    keys,
    unknownKeys: new Set<string>(),
    /** Declared places that hold a single value or nothing. */
    leaves: 0,
    hasValue: false,
    hasFormerNames: false,
    unwrapped: 0,
    numbersAsText: 0,
    numberAsText: "",
    /** Values of another shape than the schema asks for, and the first in words. */
    misshapen: 0,
    firstMisshapen: "",
  };
  const path: Segment[] = [];

  function noteMisshapen(value: Json, shape: Shape, segment: Segment): void {
    if (stated(value) === undefined || found.misshapen++) return;
    found.firstMisshapen = `${formatPath([...path, segment]).slice(0, 200)} is ${shapeOf(value)}, but the schema asks for ${wantedBy(shape)}`;
  }

  function noteUnknown(key: string, value: Json, shape: Shape): void {
    if (!shape.keys.length) {
      // An object that the schema does not describe is scored as it comes.
      found.leaves++;
      found.hasValue = true;
    } else if (path.every(isEarlyRow) && stated(value) !== undefined) {
      if (found.unknownKeys.size < MAX_UNKNOWN_KEYS)
        found.unknownKeys.add(fieldOfPath(formatPath([...path, key])));
    }
  }

  function read(value: Json, shape: Shape, segment: Segment): Json {
    if (typeof value !== "object" || value === null) {
      found.leaves++;
      if (value === null) return value;
      if (shape.forbidsScalar) noteMisshapen(value, shape, segment);
      if (value !== "") found.hasValue = true;
      const isText = typeof value === "string" && shape.allowsNumber && NUMBER_AS_TEXT.test(value);
      if (isText && !found.numbersAsText++) found.numberAsText = value;
      return value;
    }
    if (unwraps && isObject(value) && isWrapped(value, shape)) {
      found.unwrapped++;
      for (const each of citationsOf(value, formatPath([...path, segment]))) citations.push(each);
      return read(value.value!, shape, segment);
    }
    if (Array.isArray(value) ? shape.forbidsList : shape.forbidsObject)
      noteMisshapen(value, shape, segment);
    path.push(segment);
    visit(value, shape);
    path.pop();
    return value;
  }

  function visit(value: Json, shape: Shape): void {
    if (Array.isArray(value)) {
      const items = shape.items();
      if (!value.length) found.leaves++;
      for (let at = 0; at < value.length; at++) value[at] = read(value[at]!, items, at);
    } else if (isObject(value)) {
      let at = 0;
      for (const key in value) {
        const child = shape.child(key, at++);
        if (child || shape.keys.length) keys.total++;
        if (!child) {
          noteUnknown(key, value[key]!, shape);
          continue;
        }
        keys.known++;
        if (shape.renamed?.has(key)) found.hasFormerNames = true;
        const before = value[key]!;
        const after = read(before, child, key);
        if (after !== before) setKey(value, key, after);
      }
    }
  }

  visit(output, root);
  return found;
}

export type Leaves = ReturnType<typeof readLeaves>;

/** In words, if any value has another shape than the schema asks for. */
export function describeMisshapen({ misshapen, firstMisshapen }: Leaves): string | undefined {
  if (misshapen < 2) return misshapen ? `${firstMisshapen}.` : undefined;
  return `${firstMisshapen}. ${plural(misshapen - 1, "more value has", "more values have")} another shape too.`;
}
