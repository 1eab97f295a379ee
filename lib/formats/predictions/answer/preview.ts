import { shortened } from "../../../display";
import { entriesOf } from "../../../json/path";
import { stringifyJson, type Json } from "../../../json/value";

const MAX_LINES = 40;
const MAX_LINE_LENGTH = 160;

function* linesOf(value: Json, indent: string, label: string, comma: string): Iterable<string> {
  const isList = Array.isArray(value);
  const members = entriesOf(isList ? value.slice(0, MAX_LINES) : value);
  if (!members.length) return yield indent + label + stringifyJson(value) + comma;
  yield indent + label + (isList ? "[" : "{");
  for (const [at, [key, item]] of members.entries()) {
    const itemLabel = isList ? "" : `${JSON.stringify(key)}: `;
    yield* linesOf(item, `${indent}  `, itemLabel, at < members.length - 1 ? "," : "");
  }
  yield indent + (isList ? "]" : "}") + comma;
}

/** The start of an answer as indented JSON. The rest, which may be huge, is never printed. */
export function previewOf(output: Json): string {
  const lines: string[] = [];
  for (const line of linesOf(output, "", "", "")) {
    if (lines.length === MAX_LINES) return [...lines, "…"].join("\n");
    lines.push(shortened(line, MAX_LINE_LENGTH));
  }
  return lines.join("\n");
}
