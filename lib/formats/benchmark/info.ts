import { UserError } from "../../errors";
import { isObject, type Json } from "../../json/value";
import { RANK_BY, RULEBOOKS, type DateOrder, type RankBy, type RulebookName } from "../../scoring";
import { readBytes, type SourceFile } from "../disk/files";
import { requireJson } from "../parsing/json-text";
import { readNumber } from "../parsing/places";
import { readText } from "./document";
import type { BenchmarkInfo } from "./types";

export const DATE_ORDERS = ["day first", "month first"] as const;

export const INFO_FILE = /(^|\/)benchmark\.json$/i;

export function readRulebookName(name: unknown, where: string): RulebookName | undefined {
  const known = RULEBOOKS.find((rulebook) => rulebook === name);
  if (known || name === undefined || name === null) return known;
  throw new UserError(
    "bad_input",
    `${where} names the rulebook "${String(name)}". Choose ${RULEBOOKS.join(" or ")}.`,
  );
}

export function readDateOrder(name: string | undefined, where: string): DateOrder | undefined {
  const known = DATE_ORDERS.find((order) => order === name?.replace("-", " "));
  if (known || name === undefined) return known;
  throw new UserError("bad_input", `${where} is "${name}". Choose day-first or month-first.`);
}

function readRankBy(name: string | undefined): RankBy | undefined {
  const known = RANK_BY.find((figure) => figure === name);
  if (known || name === undefined) return known;
  throw new UserError(
    "bad_input",
    `benchmark.json: rankBy is "${name}". Choose ${RANK_BY.join(" or ")}.`,
  );
}

function readTimeLimit(value: Json | undefined): number | undefined {
  if (value === null) return undefined;
  const seconds = readNumber(value);
  if (seconds !== null && seconds > 0) return seconds;
  throw new UserError(
    "bad_input",
    "benchmark.json: timeLimitSeconds must be a number of seconds above zero, or null for no limit.",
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
    rankBy: readRankBy(text("rankBy")),
    picks: {
      truthFiles: text("truthFiles"),
      truthPath: text("truthPath"),
      truthId: text("truthId"),
      dateOrder: readDateOrder(text("dateOrder"), "benchmark.json: dateOrder"),
    },
    // Null lifts a layout's own limit, which a missing key leaves in place.
    ...("timeLimitSeconds" in info && { timeLimitSeconds: readTimeLimit(info.timeLimitSeconds) }),
  };
}
