import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import type { CellRow } from "@/lib/leaderboard/cells/schemas";
import { reportFault } from "./actions";

export interface ReportPlace {
  slug: string;
  document: string;
  /** The ids of the submissions in view. */
  ids: string[];
}

export function ReportCell({
  row,
  place: { ids, ...place },
}: {
  row: CellRow;
  place: ReportPlace;
}) {
  const run = row.answers.findIndex(({ verdict }) => verdict === "hallucinated");
  const fields = row.gold
    ? { ...place, path: row.gold.path }
    : { ...place, path: row.answers[run]!.predicted!.path, submission: ids[run]! };
  return (
    <details key={row.index} className="text-xs">
      <summary className="link py-1">Report a fault in the ground truth</summary>
      <ActionForm action={reportFault} fields={fields} submit="Report" small>
        <Field
          label="What is wrong, and what should it be?"
          hint={
            row.gold
              ? undefined
              : "Reviewers will see this value, or the record that holds it, as what the ground truth may lack."
          }
          name="note"
          required
          maxLength={1000}
        />
      </ActionForm>
    </details>
  );
}
