import type { DeclaredMetric } from "../traits";
import { booleanExact } from "./boolean-exact";
import type { Metric } from "./metric";
import { numberExact } from "./number-exact";
import { numberTolerance } from "./number-tolerance";
import { stringCaseInsensitive } from "./string-case-insensitive";
import { stringExact } from "./string-exact";
import { stringFuzzy } from "./string-fuzzy";
import { stringSemantic } from "./string-semantic";
import { stringUrl } from "./string-url";

/** The scalar metrics that an `evaluation_config` may name. */
export const METRICS: ReadonlyMap<string, Metric> = new Map([
  ["string_exact", stringExact],
  ["string_url", stringUrl],
  ["string_case_insensitive", stringCaseInsensitive],
  ["string_fuzzy", stringFuzzy],
  ["string_semantic", stringSemantic],
  ["string_llm", stringSemantic],
  ["number_exact", numberExact],
  ["integer_exact", numberExact],
  ["number_tolerance", numberTolerance],
  ["boolean_exact", booleanExact],
]);

export const isSemantic = ({ name }: DeclaredMetric) => METRICS.get(name) === stringSemantic;

export const isNumberMetric = ({ name }: DeclaredMetric) =>
  METRICS.get(name) === numberExact || METRICS.get(name) === numberTolerance;
