import { tableIn } from "@/components/board/links";
import { axisName, axisOf } from "@/lib/formats/names/tags";
import { Legend } from "@/components/charts/colour";
import { DotPlot } from "@/components/charts/dot-plot";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import type { Place } from "@/lib/leaderboard/systems/place";
import type { Strength } from "@/lib/leaderboard/systems/strengths";

export function Strengths({ place, strengths }: { place: Place; strengths: Strength[] }) {
  if (!strengths.length) return null;
  const series = [
    { name: place.entry.system, series: 0 },
    { name: "Median of the others", series: 4 },
    { name: "Best of the others", series: 1 },
  ];
  const titleOf = ({ kind, key }: Strength) =>
    kind === "figure"
      ? "Other figures"
      : `${METRICS[place.figure].label} by ${axisName(axisOf(key))}`;
  const table = tableIn(place.standings);
  const isRanked = place.rank !== null;
  const rowOf = ({ key, kind, label, score, median, best, rank, of, tied, isRare }: Strength) => ({
    key,
    label: (
      <>
        <Link
          href={withQuery(`/benchmarks/${place.standings.benchmark.slug}`, {
            [kind === "slice" ? "tag" : "sort"]: key,
            table,
          })}
          className="quiet-link"
        >
          {label}
        </Link>{" "}
        {isRanked && (
          <span className="aside whitespace-nowrap" title={`Rank ${rank} of ${of}`}>
            #{rank}
            {tied > 0 && ", tied"}
          </span>
        )}
      </>
    ),
    values: [score, isRare ? null : median, best],
    unknown: () => "Most of the others give none",
  });
  const titles = [...new Set(strengths.map(titleOf))];
  return (
    <Section
      title="Strong and weak against the field"
      note={`On ${place.standings.benchmark.name}${isRanked ? ", with its rank in each row" : ""}.`}
      aside={<Legend items={series.map(({ name, series }) => ({ label: name, series }))} />}
    >
      <div className={`gap-10 ${titles.length > 1 ? "xl:columns-2" : ""}`}>
        {titles.map((title) => (
          <div key={title} className="break-inside-avoid py-2">
            <h3 className="-mb-5 pr-32">{title}</h3>
            <DotPlot
              label={title}
              series={series}
              rows={strengths.filter((each) => titleOf(each) === title).map(rowOf)}
            />
          </div>
        ))}
      </div>
    </Section>
  );
}
