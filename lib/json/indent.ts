import { stringifyJson, type Json } from "./value";

/** `JSON.stringify(value, null, 2)`, except that numbers past 2^53 keep their digits. */
export function indentedJson(value: Json, indent = ""): string {
  if (typeof value !== "object" || value === null) return stringifyJson(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const lines = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => {
      const label = isList ? "" : `${JSON.stringify(key)}: `;
      return inner + label + indentedJson(member, inner);
    });
  const body = lines.length ? `\n${lines.join(",\n")}\n${indent}` : "";
  return isList ? `[${body}]` : `{${body}}`;
}
