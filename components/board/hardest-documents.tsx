import { breakable } from "@/components/ui/breakable";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { inPoints, plural } from "@/lib/display";
import { documentDifficulty } from "@/lib/leaderboard/rankings/breakdowns";
import { hasAttempted } from "@/lib/leaderboard/scores/attempted";
import { scoresOf, type Run } from "@/lib/leaderboard/scores/runs";
import type { BoardProps } from "./props";

const LISTED = 10;

/**
 * The leading runs on the documents that systems find hardest. Each score opens that run's answer.
 */
export function HardestDocuments({
  board,
  query: { version },
  runs,
}: BoardProps & { runs: Run[] }) {
  const { benchmark, slice } = board;
  const hardest = documentDifficulty(board)
    .filter(({ mean }) => mean !== null)
    .slice(0, LISTED);
  if (!hardest.length) return null;
  const ids = runs.map(({ submission }) => submission.id).join(",");
  const all = (
    <Link
      href={withQuery(`/benchmarks/${benchmark.slug}/documents`, { tag: slice.tags, version })}
      className="button"
    >
      All {plural(slice.positions.length, "document")}
    </Link>
  );
  return (
    <Section
      title="Hardest documents"
      note="Each score opens that system's answer. A document's name opens them side by side."
      aside={all}
    >
      <Table
        label="Hardest documents"
        head={["Document", "All systems", ...runs.map(({ submission }) => submission.system)]}
      >
        {hardest.map(({ document: { name, title, position }, mean }) => (
          <tr key={name}>
            <th scope="row" className="text min-w-40 wrap-anywhere">
              <Link
                href={withQuery("/compare/document", { ids, id: name, version })}
                className="link"
              >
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
