import { Figure, LowerBound, MetricLabel } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { varied, type Here } from "@/components/ui/url";
import type { Slice } from "@/lib/leaderboard/catalog";
import { summaryOf, type Run } from "@/lib/leaderboard/runs";
import type { Standings } from "@/lib/leaderboard/standings";

const COLUMNS = [
  "valueF1",
  "precision",
  "recall",
  "wordF1",
  "pageF1",
  "completeness",
  "validRate",
  "costPerPage",
] as const;

export function DomainBreakdown({
  standings: { benchmark, catalog },
  run,
  slice,
  here,
}: {
  standings: Standings;
  run: Run;
  slice: Slice;
  here: Here;
}) {
  const domains = catalog.values("domain", slice.tags).filter(({ documents }) => documents);
  if (!domains.length) return null;
  return (
    <Section title="By domain">
      <Table
        label="Figures by domain"
        head={[
          "Domain",
          ...COLUMNS.map((name) => <MetricLabel key={name} name={name} />),
          "Attempted",
        ]}
      >
        {domains.map(({ tag, label }) => {
          const part = catalog.narrow(slice, tag);
          const summary = summaryOf(benchmark, run, part);
          return (
            <tr key={tag}>
              <th scope="row" className="text">
                <Link href={varied(here, { tag: part.tags })} className="link">
                  {label}
                </Link>
              </th>
              {COLUMNS.map((name) => (
                <td key={name} className={name === "valueF1" ? "font-semibold" : undefined}>
                  {name === "valueF1" &&
                    (summary.attempted ? (
                      <LowerBound exact={summary.exact} />
                    ) : (
                      <span className="mr-1 text-[11px] font-normal text-soft">not attempted</span>
                    ))}
                  <Figure name={name} value={summary[name]} />
                </td>
              ))}
              <td>
                {summary.attempted}/{summary.documents}
              </td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
