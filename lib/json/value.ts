/** A JSON value. An integer past 2^53 is a bigint, so that it compares exactly. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isNumber(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** Keys are data: `constructor` and `__proto__` must not reach the prototype. */
export function own<T>(object: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export type JsonType = "null" | "boolean" | "number" | "string" | "array" | "object";

export function typeOf(value: Json): JsonType {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value === "bigint" ? "number" : (typeof value as JsonType);
}

/**
 * Gives each number one representation: 1e22 and 10000000000000000000000 become the same bigint.
 */
export function exactNumber(value: number | bigint): number | bigint {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && Number.isFinite(value)
    ? BigInt(value)
    : value;
}

function print(value: Json, keysOf: (object: JsonObject) => string[]): string {
  if (isNumber(value))
    return Math.abs(Number(value)) === Infinity
      ? String(value).replace("Infinity", "1e999")
      : String(exactNumber(value));
  if (Array.isArray(value)) return `[${value.map((item) => print(item, keysOf)).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = keysOf(value).filter((key) => value[key] !== undefined);
  return `{${members.map((key) => `${JSON.stringify(key)}:${print(value[key]!, keysOf)}`).join(",")}}`;
}

/** Two values have the same canonical text exactly when they are deeply equal. */
export function canonicalJson(value: Json): string {
  return print(value, (object) => Object.keys(object).sort());
}

function holdsHugeNumber(value: unknown): boolean {
  if (typeof value !== "object")
    return isNumber(value) && Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER;
  if (Array.isArray(value)) return value.some(holdsHugeNumber);
  for (const key in value) if (holdsHugeNumber((value as JsonObject)[key])) return true;
  return false;
}

/** `JSON.stringify`, except that numbers past 2^53 read back as they were. */
export function stringifyJson(value: unknown): string {
  return holdsHugeNumber(value) ? print(value as Json, Object.keys) : JSON.stringify(value);
}

export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && canonicalJson(a) === canonicalJson(b));
}
