import { StandingBadge } from "@/components/board/standing";
import { Swatch } from "@/components/charts/colour";
import { Figure, LowerBound, MetricLabel } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { CONTEXTUAL_TABLE } from "@/lib/benchmarks/published/contextual";
import { count, percent, plural } from "@/lib/display";
import type { Standings } from "@/lib/leaderboard/standings";
import { BenchmarkBadges, NotImported } from "./header";

const LEADERS = 5;

function ContextualLeaders() {
  return (
    <Table
      label="Leaders as reported by Contextual AI"
      head={["Model", `Fields passed, of ${count(CONTEXTUAL_TABLE.columns.at(-1)!.of)}`]}
    >
      {CONTEXTUAL_TABLE.rows.slice(0, LEADERS).map(({ system, counts }) => (
        <tr key={system}>
          <th scope="row" className="text">
            {system} <StandingBadge standing="reported" />
          </th>
          <td>{counts.at(-1)}</td>
        </tr>
      ))}
    </Table>
  );
}

export function BenchmarkCard({ standings }: { standings: Standings }) {
  const { benchmark, catalog, version } = standings;
  const { entries } = standings.ranking(catalog.slice([]));
  const href = `/benchmarks/${benchmark.slug}`;
  return (
    <article className="flex min-w-0 flex-col gap-2">
      <div>
        <h2 className="mr-2 inline wrap-anywhere">
          <Link href={href} className="link">
            {benchmark.name}
          </Link>
        </h2>
        <BenchmarkBadges benchmark={benchmark} />
      </div>
      <p className="line-clamp-3 md:min-h-15 text-soft">
        {benchmark.description || `${plural(catalog.documents.length, "document")}.`}
      </p>
      {entries.length ? (
        <Table
          label={`Leaders of ${benchmark.name}`}
          textColumns={2}
          head={[
            "Rank",
            "System",
            <MetricLabel key="f1" name="valueF1" />,
            <MetricLabel key="cost" name="costPerPage" />,
          ]}
        >
          {entries
            .slice(0, LEADERS)
            .map(
              ({
                submissionId,
                system,
                standing,
                rank,
                publishedRank,
                valueF1,
                costPerPage,
                exact,
                attempted,
              }) => (
                <tr key={submissionId ?? system}>
                  <td className="text">{rank ?? `(${publishedRank})`}</td>
                  <th scope="row" className="text wrap-anywhere">
                    <Swatch system={system} />
                    <Link
                      href={submissionId ? `/submissions/${submissionId}` : href}
                      className="quiet-link"
                    >
                      {system}
                    </Link>{" "}
                    {standing !== "self-submitted" && <StandingBadge standing={standing} />}
                    {attempted !== null && attempted < catalog.documents.length && (
                      <span className="block text-xs text-soft">
                        attempted {attempted} of {catalog.documents.length}
                      </span>
                    )}
                  </th>
                  <td className="font-semibold">
                    <LowerBound exact={exact} />
                    {percent(valueF1)}
                  </td>
                  <td>
                    <Figure name="costPerPage" value={costPerPage} />
                  </td>
                </tr>
              ),
            )}
        </Table>
      ) : benchmark.slug === "contextual" ? (
        <ContextualLeaders />
      ) : (
        <p className="border-y border-rule py-6 text-center text-soft">
          Nobody is ranked here yet.
        </p>
      )}
      {!version && <NotImported slug={benchmark.slug} />}
      <div className="flex gap-2">
        <Link href={href} className="button">
          See the board
        </Link>
        {version && (
          <Link href={`${href}/submit`} className="button">
            Submit a run
          </Link>
        )}
      </div>
    </article>
  );
}
