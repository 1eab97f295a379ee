import { UserError } from "../../errors";
import { isObject, type Json } from "../../scoring/json";
import { RULEBOOKS, type RulebookName } from "../../scoring/types";
import { readBytes, type SourceFile } from "../files";
import { requireJson } from "../json-text";
import type { BenchmarkInfo } from "./types";

export function readRulebookName(name: unknown, where: string): RulebookName | undefined {
  const known = RULEBOOKS.find((rulebook) => rulebook === name);
  if (known || name === undefined || name === null) return known;
  throw new UserError("bad_input", `${where} names the rulebook "${String(name)}". Choose ${RULEBOOKS.join(" or ")}.`);
}

/** Reads the outermost `benchmark.json`, if there is one. */
export function readInfo(files: SourceFile[]): BenchmarkInfo {
  const [file] = files
    .filter(({ name }) => /(^|\/)benchmark\.json$/.test(name))
    .sort((a, b) => a.name.length - b.name.length);
  const info = file ? requireJson(readBytes(file), file.name) : {};
  if (!isObject(info)) throw new UserError("bad_input", "benchmark.json must be an object.");
  const text = (value: Json | undefined) => (typeof value === "string" && value.trim()) || undefined;
  // Labels come by tag, or by axis and then value.
  const labels = Object.entries(isObject(info.labels) ? info.labels : {}).flatMap(([key, label]) =>
    isObject(label)
      ? Object.entries(label).map(([value, each]) => [`${key}:${value}`, String(each)])
      : [[key, String(label)]],
  );
  return {
    name: text(info.name),
    description: text(info.description),
    licence: text(info.licence ?? info.license),
    citation: text(info.citation),
    rules: readRulebookName(info.rulebook ?? info.rules, "benchmark.json"),
    labels: Object.fromEntries(labels) as Record<string, string>,
    judge: text(info.judge),
  };
}
