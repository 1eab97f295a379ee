import { isObject, type Json } from "../../json/value";

/** Null, a missing key, blank text, `[]` and `{}` are all blank, and a blank is no cell. */
export function isBlank(value: Json | undefined): value is null | undefined {
  if (value === undefined || value === null) return true;
  if (typeof value === "string") return value.trimStart() === "";
  if (Array.isArray(value)) return value.length === 0;
  if (!isObject(value)) return false;
  for (const key in value) if (Object.hasOwn(value, key)) return false;
  return true;
}
