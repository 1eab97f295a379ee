import { FieldLink } from "@/components/cells/field-link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { Changes } from "@/components/ui/url";
import { VERDICT_STYLES, VerdictLabel } from "@/components/ui/verdict";
import { count, percent, plural } from "@/lib/display";
import type { RunDiagnosis } from "@/lib/leaderboard/runs/diagnosis";
import { VERDICTS } from "@/lib/scoring";
import { failureText } from "./trouble";

const MAX_LISTS = 4;

/** The page that shows a document's cells, less the document. */
export interface CellsPage {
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
  const verdicts = VERDICTS.filter((verdict) => fields.some((totals) => totals[verdict]));
  return (
    <Table
      label={label}
      head={[
        "Field",
        ...verdicts.map((verdict) => <VerdictLabel key={verdict} verdict={verdict} />),
      ]}
    >
      {fields.map((totals) => (
        <tr key={totals.field}>
          <th scope="row" className="text pinned min-w-36 wrap-anywhere">
            <WorstCells {...totals} to={to} />
          </th>
          {verdicts.map((verdict) => (
            <td key={verdict} className={totals[verdict] ? undefined : "text-soft"}>
              {count(totals[verdict])}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function VerdictBar({ verdicts }: Pick<RunDiagnosis, "verdicts">) {
  return (
    <div className="space-y-1.5">
      <div aria-hidden className="flex h-2.5 gap-px overflow-hidden rounded-full">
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

function causeText(cause: string): string {
  if (cause === "late") return "Over the time limit";
  return cause === "schema violation" ? "Scored, but breaks the schema" : failureText(cause);
}

function factsOf({
  failures,
  wrongTypes,
  misplaced,
  inventedKeys,
  omissionsByThird,
}: RunDiagnosis) {
  const counted: [name: string, amount: number, noun: string][] = [
    ...failures
      .filter(([cause]) => cause !== "no prediction")
      .map(([cause, documents]): [string, number, string] => [
        causeText(cause),
        documents,
        "document",
      ]),
    ["Of the wrong type", wrongTypes, "value"],
    ["Belongs to another record", misplaced, "value"],
    ["Not declared in the schema", inventedKeys, "key"],
  ];
  const facts = counted
    .filter(([, amount]) => amount)
    .map(([name, amount, noun]) => [name, plural(amount, noun)]);
  if (omissionsByThird?.some(Boolean))
    facts.push([
      "Omitted early, midway and late in the schema",
      omissionsByThird.map(percent).join(" → "),
    ]);
  return facts;
}

export function Diagnosis({ diagnosis, to }: { diagnosis: RunDiagnosis; to: CellsPage }) {
  const { verdicts, truncated, worstFields } = diagnosis;
  if (!worstFields.length) return null;
  const facts = factsOf(diagnosis);
  return (
    <div className="grid gap-3 lg:grid-cols-2">
      <Section
        title="Kinds of fault"
        note="These are the values of the documents that it answered."
      >
        <VerdictBar verdicts={verdicts} />
        {truncated.length > 0 && (
          <Notice tone="warn">
            <h3>Truncated lists</h3>
            {truncated
              .slice(0, MAX_LISTS)
              .map(({ field, documents, expected, predicted, worstIn }) => (
                <p key={field}>
                  <WorstCells {...{ field, worstIn, to }} /> lists{" "}
                  {predicted ? `only ${count(predicted)}` : "none"} of {plural(expected, "record")},
                  in {plural(documents, "document")}.
                </p>
              ))}
            {truncated.length > MAX_LISTS && (
              <p>And {plural(truncated.length - MAX_LISTS, "more list")}.</p>
            )}
          </Notice>
        )}
        {facts.length > 0 && (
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
        )}
      </Section>
      <Section
        title="Worst fields"
        note="These have the most faulty values. Each opens its worst document."
      >
        <FieldsTable label="Worst fields" fields={worstFields} to={to} />
      </Section>
    </div>
  );
}
