import { count, percent, plural, points, UNKNOWN } from "../../lib/display";
import { exceedsLimit, type Gate } from "../../lib/evaluate/gate/verdict";
import { inColumns } from "./columns";
import { numberFlag, usageError } from "./command";

const MAX_ROWS = 15;
const HEADER = ["Field", "Before", "After", "Change", "Fixed", "Broken", "Verdict"];
const TEXT_COLUMNS = [0, 6];

export const GATE_OPTIONS = {
  baseline: { type: "string" },
  "max-drop": { type: "string" },
  markdown: { type: "boolean" },
} as const;

export function readGateFlags(values: {
  baseline?: string;
  "max-drop"?: string;
  markdown?: boolean;
  json?: boolean;
}) {
  const { baseline, markdown, json } = values;
  const maxDrop = numberFlag(values["max-drop"], "--max-drop");
  // An unset variable in a CI job must not turn the gate off.
  if (baseline === "") throw usageError("--baseline is empty.");
  if (!baseline && (maxDrop !== undefined || markdown))
    throw usageError(`${markdown ? "--markdown" : "--max-drop"} needs --baseline.`);
  if (markdown && json) throw usageError("Give --markdown or --json, not both.");
  return { baseline, maxDrop };
}

type Row = Pick<Gate, "fixed" | "broken"> & { before: number; after: number; regressed: boolean };

function remarkOn({ before, after, regressed }: Row, maxDrop: number): string {
  if (regressed) return "regressed";
  return exceedsLimit(before - after, maxDrop) ? "could be chance" : "";
}

const rowOf = (name: string, row: Row, maxDrop: number) => [
  name,
  percent(row.before),
  percent(row.after),
  points(row.after - row.before),
  ...[row.fixed, row.broken].map((cells) => (cells === null ? UNKNOWN : count(cells))),
  remarkOn(row, maxDrop),
];

function tableOf(gate: Gate) {
  const fields = gate.fields ?? [];
  const rows = [
    rowOf("(the whole)", { ...gate, ...gate.whole }, gate.maxDrop),
    ...fields.slice(0, MAX_ROWS).map((field) => rowOf(field.field, field, gate.maxDrop)),
  ];
  const rest = fields.length > MAX_ROWS ? " More fields moved; --json lists them." : "";
  const limit = `A drop counts if it is more than ${plural(gate.maxDrop, "point")} and more than chance.`;
  return { rows, caption: limit + rest };
}

export function describeGate(gate: Gate): string {
  const { rows, caption } = tableOf(gate);
  const table = inColumns([HEADER, ...rows], TEXT_COLUMNS);
  return [...table, "", caption, gate.finding.replace(/\s+/g, " ")].join("\n");
}

/**
 * GitHub makes mentions and links of bare text. A word joiner, which shows as nothing, stops it.
 */
const unlinked = (markdown: string) => markdown.replace(/@|:(?=\/\/)|www(?=\.)/gi, "$&\u2060");

export async function gateAsMarkdown(gate: Gate): Promise<string> {
  const { escapeMarkdown, toMarkdown } = await import("../../lib/formats/exports/tables");
  const table = { ...tableOf(gate), header: HEADER, textColumns: TEXT_COLUMNS, nameColumn: 0 };
  return unlinked(`**${escapeMarkdown(gate.finding)}**\n\n${toMarkdown(table)}`);
}
