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
 * The leading runs on the documents that systems find hardest. Each score opens that run's answer.
 */
export function HardestDocuments({
  board,
  query: { version, untimed },
  entries,
  to,
}: BoardProps & { entries: Entry[]; to: CellsPage }) {
  const { benchmark, ranking, slice } = board;
  const runs = entries.map((entry) => ranking.runOf(entry)!);
  const hardest = documentDifficulty(board, runs)
    .filter(({ mean }) => mean !== null && mean < 1)
    .slice(0, LISTED);
  if (!hardest.length) return null;
  const all = (
    <Link
      href={withQuery(`/benchmarks/${benchmark.slug}/documents`, {
        tag: slice.tags,
        version,
        untimed: untimed || null,
      })}
      className="button"
    >
      All {plural(slice.positions.length, "document")}
    </Link>
  );
  return (
    <Section
      title="Hardest documents"
      note="Accuracy in percent. Each score opens that system's answer. A document's name opens them side by side."
      aside={all}
    >
      <Table
        label="Hardest documents"
        head={["Document", "Mean", ...entries.map(({ system }) => system)]}
      >
        {hardest.map(({ document: { name, title, position }, mean }) => (
          <tr key={name}>
            <th scope="row" className="text pinned min-w-36 wrap-anywhere">
              <Link href={withQuery(to.path, to.query, { id: name })} className="link">
                {title || breakable(name)}
              </Link>
            </th>
            <td>{inPoints(mean!)}</td>
            {runs.map((run) => {
              const { id } = run.submission;
              const valueF1 = scoresOf(run, { positions: [position!] })[0]!;
              if (!hasAttempted(run, position!))
                return (
                  <td key={id} className="aside">
                    skipped
                  </td>
                );
              return (
                <td key={id}>
                  <Link
                    href={withQuery(`/submissions/${id}/document`, { id: name, version })}
                    className="quiet-link"
                  >
                    <Heat score={valueF1}>{inPoints(valueF1)}</Heat>
                  </Link>
                </td>
              );
            })}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
