import { Table } from "@/components/ui/table";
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
  const headRow = (
    <>
      <th scope="col" className="text">
        Field
      </th>
      <th scope="col" className="text">
        Counts as right
      </th>
      <th scope="col">Critical</th>
      {mistakes && (
        <th scope="col" className="wide">
          Mistakes now
        </th>
      )}
    </>
  );
  return (
    <Table label="Rules" headRow={headRow}>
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
