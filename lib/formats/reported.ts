import { parse } from "csv-parse/sync";
import { messageOf, UserError } from "../errors";
import { decodeText } from "./text";

/** Figures as their authors published them: scores as fractions, dollars a page, seconds a document. */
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

type Row = { record: Record<string, string | undefined>; info: { lines: number } };

const EXPECTED = "Expected a header such as Provider,Category,Overall,Short,Medium,Long,Cost_Per_Page.";

function readRow({ record, info }: Row, name: string): ReportedResult {
  const where = `${name}, line ${info.lines}`;
  const number = (column: string, most = Infinity) => {
    const text = (record[column] ?? "").replace(/^\$ ?| ?%$/g, "");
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
  const lengths = ["short", "medium", "long"].map((length) => [`length:${length}`, figures(length)] as const);
  return {
    system: record.provider,
    category: record.category || null,
    slices: { "": figures(), ...Object.fromEntries(lengths.filter(([, each]) => each.valueF1 !== null)) },
  };
}

/** Reads run-llama's `leaderboard.csv` by column name. */
export function readReported(bytes: Uint8Array, name: string): ReportedResult[] {
  const text = decodeText(bytes, name);
  const header = text.trimStart().split("\n", 1)[0]!;
  let rows: Row[];
  try {
    rows = parse<Row>(text, {
      columns: (names: string[]) => names.map((column) => column.trim().toLowerCase().replace(/\s+/g, "_")),
      delimiter: /[,;\t]/.exec(header)?.[0] ?? ",",
      record_delimiter: ["\r\n", "\n", "\r"],
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      trim: true,
      info: true,
    });
  } catch (error) {
    throw new UserError("bad_input", `${name} is not a table: ${messageOf(error)}. ${EXPECTED}`);
  }
  const results = rows.map((row) => readRow(row, name));
  if (!results.length) throw new UserError("bad_input", `${name} has no results. ${EXPECTED}`);
  const repeated = results.find(({ system }, at) => results.findIndex((other) => other.system === system) < at);
  if (repeated)
    throw new UserError("bad_input", `${name} lists "${repeated.system}" twice. Give each row its own Provider.`);
  return results;
}
