import { Mark, seriesColour } from "@/components/charts/colour";
import { Unknown } from "@/components/ui/figure";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { policyOf } from "@/lib/accounts/policy";
import { count, points } from "@/lib/display";
import { pText } from "@/lib/leaderboard/comparisons/export";
import { verdictOf } from "@/lib/leaderboard/comparisons/finding";
import type { Pair } from "@/lib/leaderboard/comparisons/pairs";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import type { CompareProps } from "./props";

type Tally = NonNullable<Pair["documents"]>;

function Record({ record, a, b }: { record: Tally; a: number; b: number }) {
  const { won, tied, lost, unattempted } = record;
  return (
    <div className="ml-auto w-48 space-y-1 text-xs">
      <div aria-hidden className="flex h-1.5 overflow-hidden rounded-full bg-wash">
        <i style={{ flexGrow: won, background: seriesColour(a) }} />
        <i style={{ flexGrow: tied, background: "var(--rule)" }} />
        <i style={{ flexGrow: lost, background: seriesColour(b) }} />
      </div>
      <p>
        {count(won)} won, {count(tied)} tied, {count(lost)} lost
      </p>
      {unattempted > 0 && <p className="text-soft">{count(unattempted)} skipped by one or both</p>}
    </div>
  );
}

/** The pairs that can be tested. */
export function Gaps({ comparison }: CompareProps) {
  const { benchmark, entries, names, slice, figure } = comparison;
  const pairs = comparison.pairs.filter(({ p }) => p !== null);
  if (!pairs.length || comparison.unsettled) return null;
  const { roundsFigures } = policyOf(benchmark);
  const placeOf = (id: string) => entries.findIndex((entry) => entry.id === id);
  const note = [
    `${METRICS[figure].label} of the first less that of the second, in points.`,
    roundsFigures
      ? "The answers are hidden, so p is a bound from the rounded figures."
      : "The test pairs them document by document. Where few documents differ, the interval runs narrow, so go by p.",
    "Each pair is tested by itself. A board's range of ranks allows for testing every rival at once, so it is slower to call a gap real.",
  ];
  const head = ["Pair", "Gap", "95% interval", "p", !roundsFigures && "Documents"];
  return (
    <Section title="Is the gap real?" note={note.join(" ")}>
      <Table label="Paired differences" head={head}>
        {pairs.map((pair) => {
          const a = placeOf(pair.a);
          const b = placeOf(pair.b);
          return (
            <tr key={pair.a + pair.b}>
              <th scope="row" className="min-w-48 wrap-anywhere">
                <span className="mr-2 font-medium max-sm:block">
                  <Mark series={a} />
                  {names[a]}
                </span>{" "}
                <span className="sr-only">against</span>{" "}
                <span className="font-medium">
                  <Mark series={b} />
                  {names[b]}
                </span>
                <span className="aside block">
                  {pair.difference
                    ? `The gap ${verdictOf(pair, slice.positions.length)}.`
                    : "They score the same."}
                </span>
              </th>
              <td className="font-semibold">{points(pair.difference)}</td>
              <td>
                {pair.interval?.map(points).join(" to ") ?? (
                  <Unknown reason="One document gives no interval" />
                )}
              </td>
              <td>{pText(pair.p, roundsFigures)}</td>
              {pair.documents && (
                <td>
                  <Record record={pair.documents} a={a} b={b} />
                </td>
              )}
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
