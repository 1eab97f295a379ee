import { column, Table } from "@/components/ui/table";
import type { FieldWithRule } from "@/lib/gold/rules/matches";
import type { EditedRow } from "./edits";
import { RuleRow } from "./rule-row";

interface Props {
  lines: { row: EditedRow; field: string }[];
  /** By the id of a row. Not known before anything is scored, or where answers are hidden. */
  mistakes: Record<string, number> | undefined;
  disabled: boolean;
  onChange(id: string, rule: FieldWithRule): void;
}

export function RuleList({ lines, mistakes, disabled, onChange }: Props) {
  const head = [
    "Field",
    "Counts as right",
    "Critical",
    !!mistakes && column("Mistakes now", "wide"),
  ];
  return (
    <Table label="Rules" textColumns={2} head={head}>
      {lines.map(({ row, field }) => (
        <RuleRow
          key={row.id}
          rule={{ ...row.rule!, field }}
          faults={mistakes && (mistakes[row.id] ?? 0)}
          isChanged={!!row.isRuled}
          disabled={disabled}
          onChange={(rule) => onChange(row.id, rule)}
        />
      ))}
    </Table>
  );
}
