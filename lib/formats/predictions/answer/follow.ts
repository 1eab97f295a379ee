import { isObject, type Json, type JsonObject } from "../../../json/value";
import type { Search } from "./types";
import { parseModelText } from "./model-text";
import { stepInto, stepsOf } from "./paths";

/**
 * What the user's answer path leads to, through strings that hold JSON, and the objects on the way.
 */
export function follow(start: Json, { answerPath, what }: Search) {
  const steps = answerPath ? stepsOf(answerPath) : [];
  if (!steps.length) return undefined;
  const wrappers: JsonObject[] = [];
  let value = start;
  for (let at = 0; at < steps.length;) {
    if (typeof value === "string") {
      const parsed = parseModelText(value, what);
      if (parsed.broken) return undefined;
      value = parsed.value;
    }
    const step = stepInto(value, steps, at);
    if (!step) return undefined;
    if (isObject(value)) wrappers.push(value);
    value = step.child;
    at = step.next;
  }
  return { value, wrappers };
}
