import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import { varied, type Here } from "@/components/ui/url";
import { dollars, percent, plural } from "@/lib/display";
import { axisOf, valueOf } from "@/lib/formats/tags";
import type { Board } from "@/lib/leaderboard/board";
import type { BoardQuery } from "@/lib/leaderboard/query";

const NUMBER = { type: "number", min: 0, step: "any" };

function Advice({
  advice: { best, tiedWith, cheapest, unpriced, skipped },
  slice,
}: {
  advice: NonNullable<Board["advice"]>;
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

/** "Which system, for my documents, at my budget?" */
export function BuyerPanel({
  board: { benchmark, standings, slice, advice },
  query,
  here,
}: {
  board: Board;
  query: BoardQuery;
  here: Here;
}) {
  const mixable = !benchmark.hidden && !slice.tags.some((tag) => axisOf(tag) === "domain");
  const weights = new Map([...slice.mix, ...slice.unmet].map(({ tag, weight }) => [tag, weight]));
  // A weighted domain keeps its field, or applying the form would forget its weight.
  const domains = mixable
    ? standings.catalog
        .values("domain", slice.tags)
        .filter(({ tag, documents }) => documents || weights.has(tag))
    : [];
  const unmet = mixable ? slice.unmet.map(({ tag }) => standings.catalog.label(tag)) : [];
  return (
    <Section
      id="choose"
      title="Choose for your documents"
      note={
        domains.length > 1 &&
        "Domain weights re-rank the whole board by your own mix. A domain left empty is left out."
      }
    >
      <QueryForm here={here} className="flex flex-wrap items-end gap-3">
        <Field
          label="Budget, $ a month"
          name="budget"
          defaultValue={query.budget ?? ""}
          className="w-32"
          {...NUMBER}
        />
        <Field
          label="Pages a month"
          name="volume"
          defaultValue={query.volume ?? ""}
          className="w-32"
          {...NUMBER}
        />
        {(domains.length > 1 || weights.size > 0) &&
          domains.map(({ tag, label }) => (
            <Field
              key={tag}
              label={label}
              name={`mix:${valueOf(tag)}`}
              placeholder="weight"
              defaultValue={weights.get(tag) ?? ""}
              className="w-22"
              {...NUMBER}
            />
          ))}
        <button className="button">Apply</button>
        {(advice || weights.size > 0) && (
          <Link
            href={varied(here, { budget: null, volume: null, mix: null })}
            scroll={false}
            className="link py-1.5"
          >
            Clear
          </Link>
        )}
      </QueryForm>
      {unmet.length > 0 ? (
        <Notice tone="warn">
          This slice has no documents in {unmet.join(" or ")}, so the ranking leaves that part of
          your mix out{advice && " and no system is recommended"}. Choose a wider slice, or empty
          the weight.
        </Notice>
      ) : advice ? (
        <Advice
          advice={advice}
          slice={
            standings.catalog.describe(slice) +
            (query.category && `; only ${query.category} systems`)
          }
        />
      ) : (
        (query.budget !== null || query.volume !== null) && (
          <Notice>Give both a budget and a number of pages.</Notice>
        )
      )}
    </Section>
  );
}
