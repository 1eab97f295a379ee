import { shortened } from "../../display";
import { isIndex, type Segment } from "../../json/path";
import { stringifyJson, type Json } from "../../json/value";
import { lineFormat } from "../setup";

const MAX_ROWS = 300;
const MAX_LENGTH = 160;

function addValues(value: Json | undefined, path: Segment[], values: Map<string, string>): void {
  if (value === undefined || value === null || value === "") return;
  if (typeof value !== "object") {
    const text = typeof value === "string" ? value : stringifyJson(value);
    values.set(path.map((step) => (isIndex(step) ? `#${step + 1}` : step)).join(" › "), text);
  } else if (Array.isArray(value)) {
    value.forEach((item, at) => addValues(item, [...path, at], values));
  } else {
    for (const [key, item] of Object.entries(value)) addValues(item, [...path, key], values);
  }
}

const clip = (text: string) => shortened(text, MAX_LENGTH);

/** Several systems' answers to one document, a row for each value that any of them gives. */
export function layOutAnswers(packed: Uint8Array[]) {
  const lines = packed.map((each) => lineFormat.unpack(each));
  const answers = lines.map(({ output }) => {
    const values = new Map<string, string>();
    addValues(output, [], values);
    return values;
  });
  const given = answers.filter((_, at) => !lines[at]!.error);
  const paths = [...new Set(answers.flatMap((values) => [...values.keys()]))];
  const differs = (path: string) => new Set(given.map((values) => values.get(path))).size > 1;
  // A long list must not push the document's own fields out of view.
  const inList = (path: string) => Number(path.includes("#"));
  const rows = paths
    .sort((a, b) => inList(a) - inList(b))
    .slice(0, MAX_ROWS)
    .map((path) => ({
      path: clip(path),
      values: answers.map((values) => (values.has(path) ? clip(values.get(path)!) : null)),
      differs: differs(path),
    }));
  const columns = lines.map(({ error, cost_usd, latency_ms, converted }) => ({
    error,
    costUsd: cost_usd,
    latencyMs: latency_ms,
    converted,
  }));
  return { columns, rows, total: paths.length, differing: paths.filter(differs).length };
}
