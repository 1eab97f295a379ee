import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../errors";
import { checkStorable, decodeText } from "./text";

/**
 * Figures as their authors published them: scores as fractions, dollars a page, seconds a document.
 */
export interface ReportedFigures {
  valueF1: number | null;
  precision: number | null;
  recall: number | null;
  wordF1: number | null;
  pageF1: number | null;
  costPerPage: number | null;
  latencySeconds: number | null;
}

export interface ReportedResult {
  system: string;
  category: string | null;
  /** By tag, with the whole benchmark under "". */
  slices: Record<string, ReportedFigures>;
}

interface Row {
  /** By column name in lower case. */
  record: Record<string, string | undefined>;
  where: string;
}

const EXPECTED =
  "Expected a header such as Provider,Category,Overall,Short,Medium,Long,Cost_Per_Page.";

function readRow({ record, where }: Row): ReportedResult {
  const number = (column: string, most = Number.MAX_VALUE) => {
    let text = (record[column] ?? "").replace(/^\$\s?|\s?%$/g, "");
    // A comma is a decimal mark unless it could mark thousands, which no percentage has.
    if (most === 100 || !/^[1-9]\d{0,2},\d{3}$/.test(text))
      text = text.replace(/^(\d+),(\d+)$/, "$1.$2");
    if (/^(|-|–|—|n\/?a)$/i.test(text)) return null;
    if (/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number(text) <= most) return Number(text);
    const hint = text.includes(",")
      ? "write it with a decimal point and no thousands separator"
      : most === 100
        ? "it must be a percentage"
        : "it must be a number";
    throw new UserError("bad_input", `${where}: ${column} is "${record[column]}"; ${hint}.`);
  };
  const score = (column: string) => {
    const percentage = number(column, 100);
    return percentage === null ? null : Number((percentage / 100).toPrecision(12));
  };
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
  if (!record.provider || score("overall") === null)
    throw new UserError("bad_input", `${where} needs a Provider and an Overall score. ${EXPECTED}`);
  const lengths = ["short", "medium", "long"].map(
    (length) => [`length:${length}`, figures(length)] as const,
  );
  return {
    system: checkStorable(record.provider, `${where}: provider`).replace(/\s+/g, " "),
    category: checkStorable(record.category ?? "", `${where}: category`) || null,
    slices: {
      "": figures(),
      ...Object.fromEntries(lengths.filter(([, each]) => each.valueF1 !== null)),
    },
  };
}

/** `Cost per page ($)` is `cost_per_page`. */
const columnName = (heading: string) =>
  (heading.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");

/**
 * The table starts at the line that names its two required columns. Titles and notes may come
 * before it.
 */
function readTable(text: string, name: string): Row[] {
  const lines = text.split(/\r\n|\n|\r/);
  const header = lines.findIndex((line) => {
    const columns = line.split(/[,;\t]/).map(columnName);
    return columns.includes("provider") && columns.includes("overall");
  });
  if (header < 0)
    throw new UserError(
      "bad_input",
      `${name} has no header with the columns Provider and Overall. ${EXPECTED}`,
    );
  const columns = (headings: string[]) => {
    const names = headings.map(columnName);
    const repeated = firstRepeat(names.filter(Boolean));
    if (repeated) throw new Error(`it has two columns named ${repeated}`);
    return names;
  };
  try {
    // Blank lines stand in for the titles, so that line numbers stay.
    return parse<{ record: Row["record"]; info: { lines: number } }>(
      lines.fill("", 0, header).join("\n"),
      {
        columns,
        delimiter: /[,;\t]/.exec(lines[header]!)![0],
        skip_empty_lines: true,
        skip_records_with_empty_values: true,
        trim: true,
        info: true,
      },
    ).map(({ record, info }) => ({ record, where: `${name}, line ${info.lines}` }));
  } catch (error) {
    throw new UserError("bad_input", `${name} is not a table: ${messageOf(error)}. ${EXPECTED}`);
  }
}

function firstRepeat(texts: string[]): string | undefined {
  const seen = new Set<string>();
  return texts.find((text) => seen.size === seen.add(text).size);
}

/** Reads run-llama's `leaderboard.csv` by column name. */
export function readReported(bytes: Uint8Array, name: string): ReportedResult[] {
  const rows = readTable(decodeText(bytes, name), name);
  const results = rows.map(readRow);
  if (!results.length) throw new UserError("bad_input", `${name} has no results. ${EXPECTED}`);
  const repeated = firstRepeat(results.map(({ system }) => system));
  if (repeated)
    throw new UserError(
      "bad_input",
      `${name} lists "${repeated}" twice. Give each row its own Provider.`,
    );
  const best = results.reduce((most, { slices }) => Math.max(most, slices[""]!.valueF1!), 0);
  if (best > 0 && best <= 0.01 && !rows.some(({ record }) => record.overall!.endsWith("%")))
    throw new UserError(
      "bad_input",
      `${name}: no Overall score is above 1, so they look like fractions. Write percentages, such as 95.59, or 0.9% for one that low.`,
    );
  return results;
}
