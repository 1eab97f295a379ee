import { FieldLink } from "@/components/cells/field-link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { Changes } from "@/components/ui/url";
import { VERDICT_STYLES, VerdictLabel } from "@/components/ui/verdict";
import { count, percent, plural } from "@/lib/display";
import type { RunDiagnosis } from "@/lib/leaderboard/diagnosis";
import { VERDICTS } from "@/lib/scoring";

const MAX_LISTS = 4;

/** The page that shows a document's cells, less the document. */
interface CellsPage {
  path: string;
  query: Changes;
}

function WorstCells({ field, worstIn, to }: { field: string; worstIn: string; to: CellsPage }) {
  return <FieldLink field={field} path={to.path} query={{ ...to.query, id: worstIn }} />;
}

export function FieldsTable({
  fields,
  label,
  to,
}: {
  fields: RunDiagnosis["worstFields"];
  label: string;
  to: CellsPage;
}) {
  return (
    <Table
      label={label}
      head={[
        "Field",
        ...VERDICTS.map((verdict) => <VerdictLabel key={verdict} verdict={verdict} />),
      ]}
    >
      {fields.map((totals) => (
        <tr key={totals.field}>
          <th scope="row" className="text min-w-40 wrap-anywhere">
            <WorstCells {...totals} to={to} />
          </th>
          {VERDICTS.map((verdict) => (
            <td key={verdict}>{count(totals[verdict])}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function VerdictBar({ verdicts }: Pick<RunDiagnosis, "verdicts">) {
  return (
    <div className="space-y-1.5">
      <div aria-hidden className="flex h-2.5 gap-px">
        {VERDICTS.map((verdict) => (
          <span
            key={verdict}
            className={VERDICT_STYLES[verdict].fill}
            style={{ flexGrow: verdicts[verdict] }}
          />
        ))}
      </div>
      <p className="flex flex-wrap gap-x-4 tabular-nums">
        {VERDICTS.map((verdict) => (
          <span key={verdict}>
            <VerdictLabel verdict={verdict} /> {count(verdicts[verdict])}
          </span>
        ))}
      </p>
    </div>
  );
}

export function Diagnosis({ diagnosis, to }: { diagnosis: RunDiagnosis; to: CellsPage }) {
  const {
    verdicts,
    failures,
    truncated,
    wrongTypes,
    inventedKeys,
    misplaced,
    omissionsByThird,
    worstFields,
  } = diagnosis;
  const facts: [string, string][] = [
    ...failures.map(([cause, documents]): [string, string] => [
      cause === "no prediction"
        ? "No prediction"
        : cause === "schema violation"
          ? "Scored, but breaks the schema"
          : `Failed: ${cause}`,
      plural(documents, "document"),
    ]),
    ["Values of the wrong type", plural(wrongTypes, "cell")],
    ["Values that belong to another record", plural(misplaced, "cell")],
    ["Keys that the schema does not declare", count(inventedKeys)],
  ];
  if (omissionsByThird)
    facts.push([
      "Omitted early, midway and late in the schema",
      omissionsByThird.map(percent).join(" → "),
    ]);
  return (
    <div className="grid gap-x-8 gap-y-6 lg:grid-cols-2">
      <Section
        title="Where it loses points"
        note="Cells of the documents that it answered. Nothing here changes a score."
      >
        <VerdictBar verdicts={verdicts} />
        {truncated.length > 0 && (
          <Notice tone="warn">
            <h3>Truncated lists</h3>
            {truncated
              .slice(0, MAX_LISTS)
              .map(({ field, documents, expected, predicted, worstIn }) => (
                <p key={field}>
                  <WorstCells {...{ field, worstIn, to }} /> lists only {count(predicted)} of{" "}
                  {plural(expected, "record")}, in {plural(documents, "document")}.
                </p>
              ))}
            {truncated.length > MAX_LISTS && (
              <p>And {plural(truncated.length - MAX_LISTS, "more list")}.</p>
            )}
          </Notice>
        )}
        <Table label="Faults by cause" head={["Cause", "Extent"]}>
          {facts.map(([name, value]) => (
            <tr key={name}>
              <th scope="row" className="text">
                {name}
              </th>
              <td>{value}</td>
            </tr>
          ))}
        </Table>
      </Section>
      <Section
        title="Worst fields"
        note="By their faulty cells, across documents. Each opens its worst document."
      >
        {worstFields.length ? (
          <FieldsTable label="Worst fields" fields={worstFields} to={to} />
        ) : (
          <p>No field has a faulty cell.</p>
        )}
      </Section>
    </div>
  );
}
