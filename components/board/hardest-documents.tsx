import { keptView } from "@/components/benchmark/kept-view";
import type { CellsPage } from "@/components/submission/diagnosis";
import { breakable } from "@/components/ui/breakable";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { inPoints, plural } from "@/lib/display";
import { documentDifficulty } from "@/lib/leaderboard/rankings/breakdowns";
import type { Entry } from "@/lib/leaderboard/rankings/entries";
import { hasAttempted } from "@/lib/leaderboard/scores/attempted";
import { scoresOf } from "@/lib/leaderboard/scores/runs";
import type { BoardProps } from "./props";

const LISTED = 10;

/**
 * The leading runs on the documents that systems find hardest. Where the answers are here, a score
 * opens that run's, and `to` has them side by side.
 */
export function HardestDocuments({
  board,
  query: { version },
  here,
  entries,
  to,
}: BoardProps & { entries: Entry[]; to?: CellsPage }) {
  const { benchmark, ranking, slice } = board;
  const runs = entries.map((entry) => ranking.byDocument(entry)!);
  const hardest = documentDifficulty(board, runs)
    .filter(({ mean }) => mean !== null && mean < 1)
    .slice(0, LISTED);
  if (!hardest.length) return null;
  const all = (
    <Link
      href={withQuery(`/benchmarks/${benchmark.slug}/documents`, keptView(here.query), { version })}
      className="button"
    >
      All {plural(slice.positions.length, "document")}
    </Link>
  );
  return (
    <Section
      title="Hardest documents"
      note={`Accuracy in percent${to ? ". Each score opens that system's answer. A document's name opens them side by side." : ", as its authors publish it for each document."}`}
      aside={all}
    >
      <Table
        label="Hardest documents"
        head={["Document", "Mean", ...entries.map(({ system }) => system)]}
      >
        {hardest.map(({ document: { name, title, position }, mean }) => (
          <tr key={name}>
            <th scope="row" className="text pinned min-w-36 wrap-anywhere">
              {to ? (
                <Link href={withQuery(to.path, to.query, { id: name })} className="link">
                  {title || breakable(name)}
                </Link>
              ) : (
                title || breakable(name)
              )}
            </th>
            <td>{inPoints(mean!)}</td>
            {runs.map((run, at) => {
              const { id, submissionId } = entries[at]!;
              if (!hasAttempted(run, position!))
                return (
                  <td key={id} className="aside">
                    skipped
                  </td>
                );
              const valueF1 = scoresOf(run, { positions: [position!] })[0]!;
              const heat = <Heat score={valueF1}>{inPoints(valueF1)}</Heat>;
              const href = withQuery(`/submissions/${id}/document`, { id: name, version });
              return (
                <td key={id}>
                  {submissionId ? (
                    <Link href={href} className="quiet-link">
                      {heat}
                    </Link>
                  ) : (
                    heat
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
