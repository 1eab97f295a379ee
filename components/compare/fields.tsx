import { FieldLink } from "@/components/cells/field-link";
import { column, Table } from "@/components/ui/table";
import { count } from "@/lib/display";
import { detailedRuns, sharedPositions } from "@/lib/leaderboard/comparisons/documents";
import { compareFields } from "@/lib/leaderboard/comparisons/fields";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";
import { LaterSection } from "./later";
import { CELLS_PATH, cellsQuery, type CompareProps } from "./props";
import { runHeads, scoreCells } from "./score-columns";

async function fieldTable(comparison: Comparison) {
  const fields = await compareFields(comparison);
  if (!fields.length) return <p>They get as many cells right in every field.</p>;
  return (
    <Table
      label="Fields by difference"
      head={["Field", column("Expected cells", "wide"), ...runHeads(comparison)]}
    >
      {fields.map(({ field, expected, scores, widestIn }) => (
        <tr key={field}>
          <th scope="row" className="min-w-40 sm:min-w-64 wrap-anywhere">
            <FieldLink
              field={field}
              path={CELLS_PATH}
              query={{ ...cellsQuery(comparison, widestIn), verdict: "disagreement" }}
            />
          </th>
          <td className="wide">{count(expected)}</td>
          {scoreCells(comparison, scores, { field, answered: true })}
        </tr>
      ))}
    </Table>
  );
}

export function ByField({ comparison }: CompareProps) {
  if (detailedRuns(comparison).length < 2 || !sharedPositions(comparison).length) return null;
  return (
    <LaterSection
      title="Fields where they differ most"
      note="F1 of each field's cells, in the documents that all attempted. The widest gap in correct cells comes first."
      render={() => fieldTable(comparison)}
    />
  );
}
