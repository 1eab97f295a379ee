import { systemHref } from "@/components/board/links";
import { Figure } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { column, Table, unseen } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { percent, points } from "@/lib/display";
import type { Entry } from "@/lib/leaderboard/rankings/entries";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import type { Place } from "@/lib/leaderboard/systems/place";
import { rivalsOf } from "@/lib/leaderboard/systems/rivals";

export const compareHref = (entries: Entry[]) =>
  withQuery("/compare", { ids: entries.map(({ id }) => id).join(",") });

function RivalTable({ title, place, rivals }: { title: string; place: Place; rivals: Entry[] }) {
  const { entry, figure, standings } = place;
  const hasPrices = rivals.some(({ costPerPage }) => costPerPage !== null);
  const head = [
    "System",
    METRICS[figure].label,
    hasPrices && METRICS.costPerPage.label,
    column(unseen("Compare"), "wide"),
  ];
  const compareLink = (rival: Entry, className: string) => (
    <Link
      href={compareHref([entry, rival])}
      aria-label={`Compare with ${rival.system}`}
      className={className}
    >
      Compare
    </Link>
  );
  return (
    <Section
      title={title}
      aside={
        rivals.length > 1 && (
          <Link href={compareHref([entry, ...rivals])} className="link text-[13px]">
            Compare all
          </Link>
        )
      }
    >
      <Table label={title} head={head}>
        {rivals.map((rival) => (
          <tr key={rival.id}>
            <th scope="row">
              <Link
                href={systemHref(rival.systemSlug, standings.benchmark.slug, place.table)}
                className="quiet-link font-medium wrap-anywhere"
              >
                {rival.system}
              </Link>
              {compareLink(rival, "link block w-fit py-1 text-xs sm:hidden")}
            </th>
            <td>
              {percent(rival[figure])}{" "}
              <span className="aside inline-block min-w-9 max-sm:block">
                {points(rival[figure]! - entry[figure]!)}
              </span>
            </td>
            {hasPrices && (
              <td>
                <Figure name="costPerPage" of={rival} />
              </td>
            )}
            <td className="wide w-px">{compareLink(rival, "button button-small")}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

export function Rivals({ place }: { place: Place }) {
  const { inScore, inPrice } = rivalsOf(place);
  if (!inScore.length) return null;
  return (
    <div className={`grid gap-3 ${inPrice.length ? "lg:grid-cols-2" : ""}`}>
      <RivalTable
        title={`Nearest in ${METRICS[place.figure].label.toLowerCase()}`}
        place={place}
        rivals={inScore}
      />
      {inPrice.length > 0 && <RivalTable title="Nearest in price" place={place} rivals={inPrice} />}
    </div>
  );
}
