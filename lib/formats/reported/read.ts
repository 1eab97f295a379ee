import { UserError } from "../../errors";
import { systemKeyOf } from "../names/system-names";
import { decodeText } from "../parsing/text";
import { cellsOf, EXPECTED, firstRepeat, readTable, type Row } from "./table";
import type { ReportedFigures, ReportedResult } from "./types";

function identityOf(row: Row): Omit<ReportedResult, "slices"> {
  const { text } = cellsOf(row);
  if (!text("provider"))
    throw new UserError("bad_input", `${row.where} needs a Provider. ${EXPECTED}`);
  const included = text("include_in_rankings");
  if (!/^(|true|false|yes|no|1|0)$/i.test(included))
    throw new UserError(
      "bad_input",
      `${row.where}: include_in_rankings is "${included}"; it must be true or false.`,
    );
  return {
    system: text("provider"),
    category: text("category") || null,
    pipeline: text("pipeline") || undefined,
    reasoning: text("reasoning") || undefined,
    ranked: !/^(false|no|0)$/i.test(included),
  };
}

/** The columns that both layouts have, and that the one by length gives only for the whole. */
function extrasOf(row: Row): ReportedFigures {
  const { number, score } = cellsOf(row);
  return {
    groundingCostPerPage: number("grounding_added_cost_per_page"),
    confidenceCostPerPage: number("confidence_added_cost_per_page"),
    confidenceCoverage: score("confidence_coverage"),
    augrc: number("confidence_augrc"),
  };
}

/** `leaderboard.csv`: a row a system, with columns for each length. */
function readByLength(row: Row): ReportedResult {
  const { number, score } = cellsOf(row);
  const figures = (length?: string): ReportedFigures => {
    const suffix = length ? `_${length}` : "";
    return {
      valueF1: score(length ?? "overall"),
      precision: score(`p${suffix}`),
      recall: score(`r${suffix}`),
      wordF1: score(`word_grounding${suffix}`),
      pageF1: score(`page_grounding${suffix}`),
      costPerPage: number(length ? `cost${suffix}` : "cost_per_page"),
      latencySeconds: number(`latency_s_per_doc${suffix}`),
    };
  };
  if (!row.record.provider || score("overall") === null)
    throw new UserError(
      "bad_input",
      `${row.where} needs a Provider and an Overall score. ${EXPECTED}`,
    );
  const lengths = ["short", "medium", "long"].map(
    (length) => [`length:${length}`, figures(length)] as const,
  );
  const known = lengths.filter(([, each]) => each.valueF1 !== null);
  return {
    ...identityOf(row),
    slices: { "": { ...figures(), ...extrasOf(row) }, ...Object.fromEntries(known) },
  };
}

/** `leaderboard-pro.csv`: a row for each system and challenge, with and without the time limit. */
function readByChallenge(rows: Row[]): ReportedResult[] {
  const results = new Map<string, ReportedResult>();
  for (const row of rows) {
    const { number, score, text } = cellsOf(row);
    const identity = identityOf(row);
    const result = results.get(identity.system) ?? { ...identity, slices: {} };
    results.set(identity.system, result);
    const tag = /^(|all)$/i.test(text("challenge")) ? "" : `challenge:${text("challenge")}`;
    if (result.slices[tag])
      throw new UserError("bad_input", `${row.where} repeats a challenge of "${result.system}".`);
    const figures = (suffix: string): ReportedFigures => ({
      perfectRate: score(`perfect_documents${suffix}`),
      valueF1: score(`value_f1${suffix}`),
      wordF1: score(`word_grounding${suffix}`),
      pageF1: score(`page_grounding${suffix}`),
      costPerPage: number("cost_per_page"),
      documents: number("documents"),
    });
    if (score("value_f1") !== null) result.slices[tag] = { ...figures(""), ...extrasOf(row) };
    if (score("value_f1_no_time_limit") !== null)
      (result.untimed ??= {})[tag] = figures("_no_time_limit");
  }
  return [...results.values()];
}

/** Reads either of run-llama's tables, by column name. */
export function readReported(bytes: Uint8Array, name: string): ReportedResult[] {
  const rows = readTable(decodeText(bytes, name), name);
  if (!rows.length) throw new UserError("bad_input", `${name} has no results. ${EXPECTED}`);
  const results = "overall" in rows[0]!.record ? rows.map(readByLength) : readByChallenge(rows);
  const partial = results.find(({ slices }) => !slices[""]);
  if (partial)
    throw new UserError(
      "bad_input",
      `${name} gives no Value_F1 of "${partial.system}" for the challenge "all".`,
    );
  const repeated = firstRepeat(results.map(({ system }) => system));
  if (repeated)
    throw new UserError(
      "bad_input",
      `${name} lists "${repeated}" twice. Give each row its own Provider.`,
    );
  const alike =
    firstRepeat(results.map(({ system }) => systemKeyOf(system))) ??
    firstRepeat(results.flatMap(({ pipeline }) => pipeline ?? []));
  if (alike)
    throw new UserError(
      "bad_input",
      `${name} has two rows for "${alike}". Give each its own Provider and Pipeline.`,
    );
  const best = results.reduce((most, { slices }) => Math.max(most, slices[""]!.valueF1!), 0);
  const hasPercentSign = rows.some(({ record }) =>
    (record.overall ?? record.value_f1)!.endsWith("%"),
  );
  if (best > 0 && best <= 0.01 && !hasPercentSign)
    throw new UserError(
      "bad_input",
      `${name}: no Overall score is above 1, so they look like fractions. Write percentages, such as 95.59, or 0.9% for one that low.`,
    );
  return results;
}
