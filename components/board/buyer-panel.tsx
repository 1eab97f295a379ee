import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { varied, withQuery } from "@/components/ui/url";
import { dollars, percent, plural } from "@/lib/display";
import { bestWithin } from "@/lib/advice/budget";
import type { BoardProps } from "./props";

function Advice({
  advice: { best, tiedWith, cheapest, unpriced, skipped },
  slice,
}: {
  advice: NonNullable<ReturnType<typeof bestWithin>>;
  slice: string;
}) {
  return (
    <Notice tone={best ? "good" : "warn"}>
      {best ? (
        <p>
          The best within your budget is <b>{best.entry.system}</b>, with an accuracy (value F1) of{" "}
          {percent(best.entry.valueF1)} ({slice}), for about <b>{dollars(best.bill)} a month</b>.
          {tiedWith &&
            ` ${tiedWith.entry.system} scores the same, for about ${dollars(tiedWith.bill)}.`}
          {!best.entry.submissionId && " That bill is from its authors' mean cost per page."}
        </p>
      ) : (
        <p>
          {cheapest === null
            ? "No system has attempted all of these documents and states a usable cost."
            : `No system fits that budget. The cheapest would cost about ${dollars(cheapest)} a month.`}
        </p>
      )}
      {skipped > 0 && (
        <p className="text-xs text-soft">
          Not considered, for skipping some of these documents: {plural(skipped, "system")}. Choose
          only the domains that you need, and more may qualify.
        </p>
      )}
      {unpriced > 0 && (
        <p className="text-xs text-soft">
          Not considered, for want of a usable cost: {plural(unpriced, "system")}.
        </p>
      )}
    </Notice>
  );
}

/** Says that a board is weighted, since nothing else on it explains its order. */
export function WeightsNotice({ board: { standings, slice }, here }: BoardProps) {
  if (!slice.mix.length && !slice.unmet.length) return null;
  const { catalog } = standings;
  const unmet = slice.unmet.map(({ tag }) => catalog.label(tag)).join(" or ");
  return (
    <Notice tone={unmet ? "warn" : "info"}>
      <p>
        {slice.mix.length > 0 &&
          `This ranking is weighted: ${catalog.describe({ ...slice, tags: [], unmet: [] })}. `}
        {unmet &&
          `This slice has no documents in ${unmet}, so the ranking leaves that part of your mix out. `}
        <Link href={varied(here, { mix: null })} scroll={false}>
          Remove the weights
        </Link>
      </p>
    </Notice>
  );
}

/** Leads to the advice, and answers a link that gives a budget for extraction alone. */
export function BuyerPanel({ board: { benchmark, standings, slice, ranking }, query }: BoardProps) {
  const advice = bestWithin(ranking.entries, query);
  const { mix, volume, budget, version, untimed } = query;
  const needs = {
    tag: slice.tags,
    mix: mix.join(","),
    volume,
    budget,
    version,
    untimed: untimed || null,
  };
  return (
    <div className="print:hidden">
      <Section
        id="choose"
        title="Choose for your documents"
        note="Give your pages a month and the accuracy that you need, and see what each system costs once people check the rest."
        aside={
          <Link
            href={withQuery(`/benchmarks/${benchmark.slug}/choose`, needs)}
            className="button button-primary"
          >
            Get a recommendation
          </Link>
        }
      >
        {advice && !slice.unmet.length && (
          <Advice
            advice={advice}
            slice={
              standings.catalog.describe(slice) +
              (query.category && `; only ${query.category} systems`)
            }
          />
        )}
      </Section>
    </div>
  );
}
