import { isObject, stringifyJson, type Json } from "../../json/value";
import type { Matcher } from "../column";
import type { Branch } from "../schema/resolve";
import { SchemaError } from "../types";
import { keepingMembersApart } from "./enum";
import { reducerOf, withEquivalents } from "./equivalents";
import { METRICS } from "./metrics/registry";
import { asTextOrNumber } from "./number-as-text";
import type { DeclaredMetric, Traits } from "./traits";

const STRUCTURAL = ["array_llm", "skip"];

/** Reads an `evaluation_config`: a preset name, `{metric_id, params}`, or `{metrics: [...]}`. */
export function readConfig(config: Json): DeclaredMetric[] {
  if (config === null) return [];
  if (isObject(config) && Array.isArray(config.metrics)) return config.metrics.flatMap(readConfig);
  const name = isObject(config) ? config.metric_id : config;
  if (typeof name !== "string" || (!METRICS.has(name) && !STRUCTURAL.includes(name))) {
    const known = [...METRICS.keys(), ...STRUCTURAL].join(", ");
    throw new SchemaError(
      `Unknown metric ${stringifyJson(name ?? config)}. The known metrics are ${known}.`,
    );
  }
  return [{ name, params: isObject(config) && isObject(config.params) ? config.params : {} }];
}

/** The outermost config wins, so one on a union overrides its branches'. */
function configsOf(branch: Branch): DeclaredMetric[][] {
  return branch
    .keyword("evaluation_config")
    .map(readConfig)
    .filter((metrics) => metrics.length);
}

export function isSkipped(branch: Branch): boolean {
  return configsOf(branch)[0]?.some(({ name }) => name === "skip") ?? false;
}

export function scalarMetrics(branch: Branch): DeclaredMetric[] | undefined {
  return configsOf(branch)
    .map((metrics) => metrics.filter(({ name }) => METRICS.has(name)))
    .find((metrics) => metrics.length);
}

export function defaultMetrics(type: string): DeclaredMetric[] {
  const name =
    { integer: "integer_exact", number: "number_tolerance", boolean: "boolean_exact" }[type] ??
    "string_semantic";
  return [{ name, params: {} }];
}

/** A matcher that passes when all of the metrics do, under their field's own rules. */
export function matcherFor(metrics: readonly DeclaredMetric[]): Matcher {
  const traits = metrics[0]?.traits ?? {};
  const { numberMetrics, members, equivalents, dateOrder } = traits;
  let matcher = allOf(metrics, traits);
  if (numberMetrics) matcher = asTextOrNumber(matcher, allOf(numberMetrics, traits));
  if (members) matcher = keepingMembersApart(matcher, members);
  return equivalents ? withEquivalents(matcher, reducerOf(equivalents, dateOrder)) : matcher;
}

function allOf(metrics: readonly DeclaredMetric[], traits: Traits): Matcher {
  const matchers = metrics.map(({ name, params }) => METRICS.get(name)!(params, traits));
  if (matchers.length === 1) return matchers[0]!;
  const indexed = matchers.findIndex((matcher) => matcher.buckets);
  const all: Matcher<unknown[]> = {
    prepare(value) {
      const forms = matchers.map((matcher) => matcher.prepare(value));
      return forms.includes(undefined) ? undefined : forms;
    },
    matches: (gold, predicted, work) =>
      matchers.every((matcher, at) => matcher.matches(gold[at], predicted[at], work)),
  };
  return indexed < 0
    ? all
    : {
        ...all,
        buckets: (forms: unknown[], side) => matchers[indexed]!.buckets!(forms[indexed], side),
      };
}
