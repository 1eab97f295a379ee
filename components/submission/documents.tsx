import { Download } from "lucide-react";
import { mistakesHref, type RunPlace } from "@/components/mistakes/links";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { column, Table } from "@/components/ui/table";
import { withQuery, type Here } from "@/components/ui/url";
import type { DocumentInfo } from "@/lib/benchmarks/versions";
import { count, percent, plural } from "@/lib/display";
import { faultsOf } from "@/lib/evaluate/field-totals";
import { DOCUMENT_SCORES } from "@/lib/scoring";
import type { ResultDetail } from "@/lib/store/formats";
import type { CellsPage } from "./diagnosis";
import { figureHeads, ScoreCell } from "./score-cell";
import { troubleWith } from "./trouble";

const PAGE = 10;
const MAX_UNATTEMPTED = 500;
const EVIDENCE = ["wordF1", "pageF1"] as const;

function Unattempted({ names }: { names: string[] }) {
  if (!names.length) return null;
  return (
    <details className="border-t border-rule pt-2">
      <summary className="py-1 text-soft">
        {plural(names.length, "document was", "documents were")} not attempted, and{" "}
        {names.length === 1 ? "scores" : "score"} zero.
      </summary>
      <ul className="gap-6 space-y-1 pt-1 text-[13px] wrap-anywhere sm:columns-2">
        {names.slice(0, MAX_UNATTEMPTED).map((name, at) => (
          <li key={at}>{name}</li>
        ))}
        {names.length > MAX_UNATTEMPTED && (
          <li>And {count(names.length - MAX_UNATTEMPTED)} more.</li>
        )}
      </ul>
    </details>
  );
}

interface Props {
  results: ResultDetail[];
  documents: DocumentInfo[];
  csv: string;
  to: CellsPage;
  here: Here;
  offset: number;
  place: RunPlace;
}

export function ResultsTable({ results, documents, csv, to, here, offset, place }: Props) {
  const titles = new Map(documents.map(({ name, title }) => [name, title]));
  const nameOf = ({ id }: ResultDetail) => titles.get(id) || id;
  const attempted = results
    .filter(({ status }) => status !== "missing")
    .sort((a, b) => a.valueF1 - b.valueF1);
  const evidence = EVIDENCE.filter((name) =>
    attempted.some((result) => DOCUMENT_SCORES[name](result) !== null),
  );
  return (
    <Section
      id="documents"
      title="Documents"
      note="The worst come first. Open one to see each value beside the document."
      aside={
        <a href={csv} className="button button-small">
          <Download aria-hidden className="size-3.5" /> Every cell as CSV
        </a>
      }
    >
      {attempted.length > 0 && (
        <Table
          label="Documents"
          head={[
            "Document",
            ...figureHeads(evidence),
            column("Values right", "wide"),
            column("Mistakes", "wide"),
          ]}
        >
          {attempted.slice(offset, offset + PAGE).map((result) => {
            const { id, status, valueF1, exact, cells } = result;
            const faults = result.diagnosis.fields.reduce((sum, each) => sum + faultsOf(each), 0);
            const verdict = status === "scored" && valueF1 < 1 ? "faulty" : undefined;
            return (
              <tr key={id}>
                <th scope="row" className="wrap-anywhere">
                  <Link
                    href={withQuery(to.path, to.query, { id, verdict })}
                    className="quiet-link font-medium"
                  >
                    {nameOf(result)}
                  </Link>
                  <span className="aside block">{troubleWith(result)}</span>
                </th>
                <ScoreCell score={valueF1} exact={exact} />
                {evidence.map((name) => {
                  const score = DOCUMENT_SCORES[name](result);
                  return (
                    <td key={name} className="wide">
                      {score === null ? (
                        <span className="aside">none expected</span>
                      ) : (
                        percent(score)
                      )}
                    </td>
                  );
                })}
                <td className="wide">
                  {count(cells.correct)} <span className="aside">of {count(cells.expected)}</span>
                  {cells.predicted > cells.expected && (
                    <div className="aside">{count(cells.predicted)} given</div>
                  )}
                </td>
                <td className="wide">
                  {faults ? (
                    <Link href={mistakesHref(place, { document: id })} className="link px-1.5">
                      {count(faults)}
                    </Link>
                  ) : (
                    <span className="px-1.5">0</span>
                  )}
                </td>
              </tr>
            );
          })}
        </Table>
      )}
      <Pager here={here} offset={offset} limit={PAGE} total={attempted.length} noun="documents" />
      <Unattempted names={results.filter(({ status }) => status === "missing").map(nameOf)} />
    </Section>
  );
}
