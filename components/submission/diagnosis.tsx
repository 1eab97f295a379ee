import { FieldLink } from "@/components/cells/field-link";
import { mistakesHref, type RunPlace } from "@/components/mistakes/links";
import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { Changes } from "@/components/ui/url";
import { VerdictLabel } from "@/components/ui/verdict";
import { count, percent, plural } from "@/lib/display";
import { faultsOf } from "@/lib/evaluate/field-totals";
import type { RunDiagnosis } from "@/lib/leaderboard/runs/diagnosis";
import { VERDICTS } from "@/lib/scoring";
import { failureText } from "./trouble";

const MAX_FIELDS = 8;

/** The page that shows a document's cells, less the document. */
export interface CellsPage {
  path: string;
  query: Changes;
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
          <th scope="row" className="pinned min-w-36 wrap-anywhere">
            <FieldLink
              field={totals.field}
              path={to.path}
              query={{ ...to.query, id: totals.worstIn }}
            />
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

export function WorstFields({
  fields,
  run,
}: {
  fields: RunDiagnosis["worstFields"];
  run: RunPlace;
}) {
  if (!fields.length) return null;
  return (
    <Section title="Worst fields" note="These have the most faulty values.">
      <Table label="Worst fields" head={["Field", "Mistakes"]}>
        {fields.slice(0, MAX_FIELDS).map((totals) => (
          <tr key={totals.field}>
            <th scope="row" className="wrap-anywhere">
              <Link
                href={mistakesHref(run, { field: totals.field, answered: true })}
                className="link"
              >
                <code>{breakable(totals.field || "The whole answer")}</code>
              </Link>
            </th>
            <td>
              {count(faultsOf(totals))}{" "}
              <span className="aside">of {count(faultsOf(totals) + totals.correct)}</span>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function causeText(cause: string): string {
  if (cause === "late") return "Over the time limit";
  return cause === "schema violation" ? "Scored, but breaks the schema" : failureText(cause);
}

function factsOf({ failures, wrongTypes, inventedKeys, omissionsByThird }: RunDiagnosis) {
  const counted: [name: string, amount: number, noun: string][] = [
    ...failures
      .filter(([cause]) => cause !== "no prediction")
      .map(([cause, documents]): [string, number, string] => [
        causeText(cause),
        documents,
        "document",
      ]),
    ["Of the wrong type", wrongTypes, "value"],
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

/** The cells of the documents that it answered, and what few runs suffer from. */
export function RareFaults({ diagnosis, run }: { diagnosis: RunDiagnosis; run: RunPlace }) {
  const facts = factsOf(diagnosis);
  return (
    <>
      <p className="flex flex-wrap gap-x-4 tabular-nums">
        {VERDICTS.map((verdict) => {
          const cells = count(diagnosis.verdicts[verdict]);
          const opens = verdict !== "correct" && diagnosis.verdicts[verdict] > 0;
          return (
            <span key={verdict}>
              <VerdictLabel verdict={verdict} />{" "}
              {opens ? (
                <Link href={mistakesHref(run, { verdict, answered: true })}>{cells}</Link>
              ) : (
                cells
              )}
            </span>
          );
        })}
      </p>
      {facts.length > 0 && (
        <Table label="Faults by cause" head={["Cause", "Extent"]}>
          {facts.map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{value}</td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
