// Others' files may hold anything anywhere. These read them without checking each step.
import { isObject, type Json, type JsonObject } from "../../json/value";

export const objectAt = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

export const listAt = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export const objectsAt = (value: Json | undefined): JsonObject[] => listAt(value).filter(isObject);

/** A key in camel case, as an API sends it, or in snake case, as its Python SDK saves it. */
export function eitherCase(object: JsonObject, camel: string): Json | undefined {
  return object[camel] ?? object[camel.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)];
}

/** Undefined for the ways in which programs write "nothing": null, NaN, "", [] and {}. */
export function stated(value: Json | undefined): Json | undefined {
  if (value === null || Number.isNaN(value)) return undefined;
  if (typeof value === "string") return /^(nan)?$/i.test(value.trim()) ? undefined : value;
  if (Array.isArray(value)) return value.length ? value : undefined;
  return isObject(value) && !Object.keys(value).length ? undefined : value;
}
