import { Figure, LowerBound, MetricLabel } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery, type Here } from "@/components/ui/url";
import { count } from "@/lib/display";
import { truncatedLists } from "@/lib/leaderboard/diagnosis";
import { DOCUMENT_SCORES } from "@/lib/scoring";
import type { ResultDetail } from "@/lib/store/formats";

const PAGE = 50;
const COLUMNS = ["valueF1", "wordF1", "pageF1", "completeness"] as const;

/** The likeliest reason for a low score, in a few words. */
export function troubleWith(result: ResultDetail): string {
  if (result.status === "missing") return "No prediction";
  if (result.failure)
    return `${result.status === "failed" ? "Failed" : "Does not parse"}: ${result.failure.cause}`;
  const lists = truncatedLists(result).map(
    ({ field, predicted, expected }) =>
      `${field}: ${count(predicted)} of ${count(expected)} records`,
  );
  return [...lists.slice(0, 2), ...(result.valid ? [] : ["Breaks the schema"])].join("; ");
}

interface Props {
  id: string;
  results: ResultDetail[];
  here: Here;
  offset: number;
  version?: number;
}

export function ResultsTable({ id, results, here, offset, version }: Props) {
  // Documents that it answered have something to look at, so they come before those that it
  // skipped.
  const worstFirst = [...results].sort(
    (a, b) =>
      Number(a.status === "missing") - Number(b.status === "missing") || a.valueF1 - b.valueF1,
  );
  const csv = (
    <a
      href={withQuery(`/api/v1/submissions/${id}/cells.csv`, { version })}
      className="link text-xs"
    >
      Download every cell as CSV
    </a>
  );
  return (
    <Section
      id="documents"
      title="Documents"
      note="Worst first, then those with no prediction."
      aside={csv}
    >
      <Table
        label="Documents"
        textColumns={2}
        head={[
          "Document",
          "Trouble",
          ...COLUMNS.map((name) => <MetricLabel key={name} name={name} />),
          "Correct",
          "Gold cells",
          "Predicted",
        ]}
      >
        {worstFirst.slice(offset, offset + PAGE).map((result) => (
          <tr key={result.id} className="hover:bg-wash">
            <th scope="row" className="text min-w-48 wrap-anywhere">
              <Link
                href={withQuery(`/submissions/${id}/document`, { id: result.id, version })}
                className="link"
              >
                {result.id}
              </Link>
            </th>
            <td className="text min-w-36 text-xs text-soft">{troubleWith(result)}</td>
            {COLUMNS.map((name) => (
              <td key={name} className={name === "valueF1" ? "font-semibold" : undefined}>
                {name === "valueF1" && <LowerBound exact={result.exact} />}
                <Figure name={name} value={DOCUMENT_SCORES[name](result)} />
              </td>
            ))}
            <td>{count(result.cells.correct)}</td>
            <td>{count(result.cells.expected)}</td>
            <td>{count(result.cells.predicted)}</td>
          </tr>
        ))}
      </Table>
      <Pager here={here} offset={offset} limit={PAGE} total={results.length} noun="documents" />
    </Section>
  );
}
