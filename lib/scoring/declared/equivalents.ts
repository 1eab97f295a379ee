import { isObject, own, stringifyJson, type Json } from "../../json/value";
import type { Matcher } from "../column";
import { foldSpace } from "../text/fold";
import { SchemaError } from "../types";
import type { DateOrder } from "../values/date";
import { asText } from "./metrics/metric";
import { foldDatesInText } from "./semantic/dates";

/** The parts of a text that `only` may keep. Each gives nothing for a text without that part. */
const PARTS: Record<string, (text: string, order?: DateOrder) => string | undefined> = {
  dates: (text, order) =>
    foldDatesInText(text, order)
      .match(/\d{4}-\d\d-\d\d/g)
      ?.join(" "),
  "closing digits": (text) => /(?<!\d)\d{5,}$/.exec(text)?.[0],
  "code in parentheses": (text) => /\( ?([\p{L}\d]{1,6}) ?\)$/u.exec(text)?.[1],
};

const PARAMETERS = ["same", "ignore_start", "ignore_end", "ignore_from", "only"];

const fault = (message: string) => new SchemaError(`In x-equivalents, ${message}.`);
const folded = (text: string) => foldSpace(text).toLowerCase();

function textsOf(list: Json | undefined, complaint: string): string[] {
  const texts = [list ?? []].flat();
  if (texts.every((text) => typeof text === "string" && text.trim())) return texts as string[];
  throw fault(complaint);
}

/** Finds any of some texts, the longest first, whatever their case. */
function anyOf(list: Json | undefined, name: string, before: string, after: string) {
  const sources = textsOf(list, `"${name}" must be a list of texts that are not blank`)
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, " "));
  return sources.length ? [new RegExp(`${before}(?:${sources.join("|")})${after}`, "is")] : [];
}

/** By each text of `same`, the first of its list. */
function standIns(same: Json = []): Map<string, string> {
  const complaint = `"same" must be a list of lists of texts, such as [["BOP", "Businessowners"]]`;
  if (!Array.isArray(same) || !same.every(Array.isArray)) throw fault(complaint);
  const firsts = new Map<string, string>();
  for (const texts of same.map((list) => textsOf(list, complaint))) {
    const repeated = texts.find((text) => firsts.has(folded(text)));
    if (repeated) throw fault(`"${repeated}" is in two lists of "same". Make them one list`);
    for (const text of texts) firsts.set(folded(text), texts[0]!);
  }
  return firsts;
}

/** Reads an `x-equivalents`, and gives what a text comes down to under it. */
export function reducerOf(rules: Json, order?: DateOrder): (text: string) => string {
  const names = PARAMETERS.join(", ");
  if (!isObject(rules)) throw new SchemaError(`x-equivalents must be an object with ${names}.`);
  const unknown = Object.keys(rules).find((key) => !PARAMETERS.includes(key));
  if (unknown) throw fault(`"${unknown}" is unknown. The parameters are ${names}`);
  const ignored = [
    ...anyOf(rules.ignore_from, "ignore_from", "", ".*"),
    ...anyOf(rules.ignore_start, "ignore_start", "^", ""),
    ...anyOf(rules.ignore_end, "ignore_end", "", "$"),
  ];
  const partOf = typeof rules.only === "string" ? own(PARTS, rules.only) : undefined;
  if (rules.only !== undefined && !partOf)
    throw fault(`"only" must be one of ${stringifyJson(Object.keys(PARTS))}`);
  const firsts = standIns(rules.same);

  return (source) => {
    let text = foldSpace(source);
    // A text that is nothing but what is ignored stays as it is.
    for (const part of ignored) text = text.replace(part, "").trim() || text;
    text = partOf?.(text, order) ?? text;
    return firsts.get(text.toLowerCase()) ?? text;
  };
}

interface Forms {
  /** What the value comes down to. */
  text: string | undefined;
  written: unknown;
  reduced: unknown;
}

/** Passes what `matcher` passes as it is written, or once both sides are reduced. */
export function withEquivalents(matcher: Matcher, reduce: (text: string) => string): Matcher {
  const either: Matcher<Forms> = {
    prepare(value) {
      const written = matcher.prepare(value);
      const source = asText(value);
      const text = source === undefined ? undefined : reduce(source);
      return { text, written, reduced: text === source ? written : matcher.prepare(text!) };
    },
    matches(gold, predicted, work) {
      if (gold.text !== undefined && gold.text === predicted.text) return true;
      const passes = (a: unknown, b: unknown) =>
        a !== undefined && b !== undefined && matcher.matches(a, b, work);
      if (passes(gold.written, predicted.written)) return true;
      const isReduced = gold.reduced !== gold.written || predicted.reduced !== predicted.written;
      return isReduced && passes(gold.reduced, predicted.reduced);
    },
    buckets:
      matcher.buckets &&
      (({ text, written, reduced }, side) => {
        const of = (form: unknown) => (form === undefined ? [] : matcher.buckets!(form, side));
        if (reduced === undefined) return [...of(written), `equivalent ${text}`];
        return reduced === written ? of(written) : [...new Set([...of(written), ...of(reduced)])];
      }),
  };
  return either;
}
