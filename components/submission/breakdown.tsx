import { Figure } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { varied, type Here } from "@/components/ui/url";
import { listed, plural } from "@/lib/display";
import type { Slice } from "@/lib/leaderboard/scores/catalog";
import { summaryOf, type Run } from "@/lib/leaderboard/scores/runs";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import { figureHeads, ScoreCell } from "./score-cell";

const COLUMNS = ["precision", "recall", "wordF1", "pageF1", "costPerPage"] as const;

interface Props {
  standings: Standings;
  run: Run;
  slice: Slice;
  here: Here;
}

export function DomainBreakdown({ standings: { benchmark, catalog }, run, slice, here }: Props) {
  const domains = catalog.parts(slice, "domain").map(({ label, slice: part }) => ({
    label,
    tags: part.tags,
    summary: summaryOf(benchmark, run, part),
  }));
  const attempted = domains.filter(({ summary }) => summary.attempted);
  const skipped = domains.filter(({ summary }) => !summary.attempted).map(({ label }) => label);
  if (attempted.length < 2) return null;
  const columns = COLUMNS.filter((name) => attempted.some(({ summary }) => summary[name] !== null));
  return (
    <Section
      title="By domain"
      note={skipped.length > 0 && `It attempted nothing in ${listed(skipped, "or")}.`}
    >
      <Table label="Figures by domain" head={["Domain", ...figureHeads(columns)]}>
        {attempted.map(({ label, tags, summary }) => (
          <tr key={label}>
            <th scope="row">
              <Link href={varied(here, { tag: tags })} className="quiet-link font-medium">
                {label}
              </Link>{" "}
              <span className="aside inline-block">
                {summary.attempted < summary.documents && `${summary.attempted} of `}
                {plural(summary.documents, "document")}
              </span>
            </th>
            <ScoreCell score={summary.valueF1!} exact={summary.exact} />
            {columns.map((name) => (
              <td key={name} className="wide">
                <Figure name={name} of={summary} />
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
