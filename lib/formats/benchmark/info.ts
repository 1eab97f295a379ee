import { UserError } from "../../errors";
import { isObject, type Json } from "../../json/value";
import { RULEBOOKS, type RulebookName } from "../../scoring";
import { readBytes, type SourceFile } from "../files";
import { requireJson } from "../json-text";
import { readText } from "./document";
import type { BenchmarkInfo } from "./types";

export const INFO_FILE = /(^|\/)benchmark\.json$/i;

export function readRulebookName(name: unknown, where: string): RulebookName | undefined {
  const known = RULEBOOKS.find((rulebook) => rulebook === name);
  if (known || name === undefined || name === null) return known;
  throw new UserError(
    "bad_input",
    `${where} names the rulebook "${String(name)}". Choose ${RULEBOOKS.join(" or ")}.`,
  );
}

/** Reads the outermost `benchmark.json`, if there is one. */
export function readInfo(files: SourceFile[]): BenchmarkInfo {
  const [file] = files
    .filter(({ name }) => INFO_FILE.test(name))
    .sort((a, b) => a.name.length - b.name.length);
  const info = file ? requireJson(readBytes(file), file.name) : {};
  if (!isObject(info)) throw new UserError("bad_input", "benchmark.json must be an object.");
  const text = (key: string) =>
    readText(info[key] ?? "", `benchmark.json: ${key}`).trim() || undefined;
  const label = (tag: string, value: Json) => [
    readText(tag, "benchmark.json: a tag"),
    readText(value, `benchmark.json: the label of ${tag}`),
  ];
  const given = info.labels ?? {};
  if (!isObject(given))
    throw new UserError("bad_input", "benchmark.json: labels must be an object of labels by tag.");
  // Labels come by tag, or by axis and then value.
  const labels = Object.entries(given).flatMap(([key, entry]) =>
    isObject(entry)
      ? Object.entries(entry).map(([value, each]) => label(`${key}:${value}`, each))
      : [label(key, entry)],
  );
  return {
    name: text("name"),
    description: text("description"),
    licence: text("licence") ?? text("license"),
    citation: text("citation"),
    rulebook: readRulebookName(text("rulebook") ?? text("rules"), "benchmark.json"),
    labels: Object.fromEntries(labels) as Record<string, string>,
    judge: text("judge"),
  };
}
