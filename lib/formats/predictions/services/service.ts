import type { Json, JsonObject } from "../../../json/value";
import type { Shape } from "../answer/shape";
import { stated } from "../loose";
import type { Reading } from "../types";

/** The reader of one service's saved responses. */
export interface Service {
  /** As the upload's check names it. */
  name: string;
  /** It must also know a failed response, and must not take an ordinary answer for one. */
  recognises(response: JsonObject): boolean;
  /** It does not change the response. Credits and tokens are not dollars, so they give no cost. */
  read(response: JsonObject, schema: Shape): Reading;
  /** Its output is scored as it is, without looking for an answer inside. */
  isVerbatim?: boolean;
  /** The response also holds a person's corrections, so only `read` may choose its answer. */
  isReviewed?(response: JsonObject): boolean;
}

/** Why a job has no answer, unless its status is the one of success. */
export function jobError(status: Json | undefined, success: string, message: Json | undefined) {
  const isDone = typeof status !== "string" || status.toLowerCase() === success;
  return isDone ? undefined : (stated(message) ?? `its status is ${status}`);
}

/** A model's tool calls if it made any, else its text. Of several calls, the search picks one. */
export function modelOutput(calls: (Json | undefined)[], texts: (Json | undefined)[]): Json {
  // Some servers fill in a call that was not made with empty strings.
  const inputs = calls.filter((input) => input !== undefined).filter((input) => input);
  if (inputs.length) return inputs.length === 1 ? inputs[0]! : { tool_calls: inputs };
  return texts.filter((text) => typeof text === "string").join("");
}

/** The reading of a response that has no fields to score, such as that of a parser. */
export function withoutFields(what: string): Reading {
  return { problem: `it is ${what}, which holds no answer to a schema.` };
}
