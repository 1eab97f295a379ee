import { Mark } from "@/components/charts/colour";
import { Figure, LowerBound, MetricLabel } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { points, UNKNOWN } from "@/lib/display";
import type { Comparison } from "@/lib/leaderboard/compare";
import { inWords } from "@/lib/leaderboard/difference";
import { allMetrics, METRICS, type Metric } from "@/lib/leaderboard/metrics";
import { summaryOf } from "@/lib/leaderboard/runs";

export function systemHeads({ standings, runs, names, slice }: Comparison) {
  const version = numberInLinks(standings.version);
  return runs.map(({ submission }, at) => (
    <Link
      key={submission.id}
      href={withQuery(`/submissions/${submission.id}`, { tag: slice.tags, version })}
      className="link wrap-anywhere"
    >
      <Mark series={at} />
      {names[at]}
    </Link>
  ));
}

export function SideBySide({ comparison }: { comparison: Comparison }) {
  const { benchmark, standings, runs, slice } = comparison;
  const summaries = runs.map((run) => summaryOf(benchmark, run, slice));
  return (
    <Section title="Figures" note="The best in each row is bold.">
      <Table label="Figures side by side" head={["Figure", ...systemHeads(comparison)]}>
        {allMetrics(standings.version!.rulebook).map((name) => {
          const known = summaries.flatMap((summary) => summary[name] ?? []);
          const best = ((METRICS[name] as Metric).lowerIsBetter ? Math.min : Math.max)(...known);
          return (
            <tr key={name}>
              <th scope="row" className="text whitespace-nowrap">
                <MetricLabel name={name} />
              </th>
              {summaries.map((summary, at) => (
                <td
                  key={at}
                  className={
                    summary[name] === best && known.some((value) => value !== best)
                      ? "font-bold"
                      : undefined
                  }
                >
                  {name === "valueF1" && <LowerBound exact={summary.exact} />}
                  <Figure name={name} value={summary[name]} />
                </td>
              ))}
            </tr>
          );
        })}
        <tr>
          <th scope="row" className="text">
            Attempted
          </th>
          {summaries.map(({ attempted, documents }, at) => (
            <td key={at}>
              {attempted}/{documents}
            </td>
          ))}
        </tr>
      </Table>
    </Section>
  );
}

export function Differences({
  comparison: { benchmark, runs, names, pairs, slice },
}: {
  comparison: Comparison;
}) {
  const nameOf = (id: string) => names[runs.findIndex(({ submission }) => submission.id === id)]!;
  // With hidden answers p is only an upper bound.
  const pText = (p: number) =>
    benchmark.hidden ? (p < 1 ? `≤ ${p}` : "not clear") : p < 0.001 ? "< 0.001" : p.toFixed(3);
  const note = `Value F1 of the first less the second, in points, paired by document. p is from a sign-flip test${pairs.length > 1 ? ", and is not corrected for the number of pairs" : ""}. Where few documents differ, the interval runs narrow, so go by p.`;
  return (
    <Section title="Is the gap real?" note={note}>
      <Table label="Paired differences" head={["Pair", "Difference", "95% interval", "p"]}>
        {pairs.map((pair) => (
          <tr key={pair.a + pair.b}>
            <th scope="row" className="text min-w-56 wrap-anywhere">
              <span className="font-medium">
                {nameOf(pair.a)} − {nameOf(pair.b)}
              </span>
              <span className="block text-soft">
                {inWords(pair, nameOf(pair.a), nameOf(pair.b), slice.positions.length)}
              </span>
            </th>
            <td className="font-semibold">{points(pair.difference)}</td>
            <td>{pair.interval ? pair.interval.map(points).join(" to ") : UNKNOWN}</td>
            <td>{pText(pair.p)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
