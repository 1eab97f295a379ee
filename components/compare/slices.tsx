import { LowerBound } from "@/components/ui/figure";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { varied, type Here } from "@/components/ui/url";
import { percent, points } from "@/lib/display";
import type { Comparison } from "@/lib/leaderboard/compare";
import { summaryOf } from "@/lib/leaderboard/runs";
import { systemHeads } from "./figures";

const MAX_VALUES = 20;

export function BySlice({ comparison, here }: { comparison: Comparison; here: Here }) {
  const { benchmark, standings, runs, names, slice } = comparison;
  const rows = standings.catalog.axes.flatMap((axis) =>
    standings.catalog
      .values(axis, slice.tags)
      .filter(({ documents }) => documents)
      .slice(0, MAX_VALUES)
      .map((value) => ({ axis, ...value, part: standings.catalog.narrow(slice, value.tag) })),
  );
  if (!rows.length) return null;
  return (
    <Section
      title="By domain and other slices"
      note={`Value F1, and in brackets its difference from ${names[0]}, in points.`}
    >
      <Table label="Value F1 by slice" head={["Slice", "Documents", ...systemHeads(comparison)]}>
        {rows.map(({ axis, tag, label, documents, part }) => {
          const summaries = runs.map((run) => summaryOf(benchmark, run, part));
          return (
            <tr key={tag}>
              <th scope="row" className="text min-w-40">
                <span className="mr-1.5 text-xs text-soft">{axis}</span>
                <Link href={varied(here, { tag: part.tags })} className="link underline">
                  {label}
                </Link>
              </th>
              <td>{documents}</td>
              {summaries.map(({ valueF1, attempted, exact }, at) => (
                <td key={at}>
                  <Heat score={valueF1 ?? 0}>
                    {!attempted && (
                      <span className="mr-1 text-[11px] text-soft">not attempted</span>
                    )}
                    <LowerBound exact={exact} />
                    {percent(valueF1)}
                    {at > 0 && (
                      <span className="inline-block w-14 text-xs">
                        ({points(valueF1! - summaries[0]!.valueF1!)})
                      </span>
                    )}
                  </Heat>
                </td>
              ))}
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
