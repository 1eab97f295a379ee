import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { varied, withQuery } from "@/components/ui/url";
import type { Choice } from "@/lib/advice/choice";
import { needsIn } from "@/lib/advice/query";
import { interestOf, withinBudgetText } from "@/lib/advice/words";
import { plural } from "@/lib/display";
import type { BoardProps } from "./props";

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

function WithinBudget({ choice }: { choice: Choice }) {
  const { mostAccurate, options, skipped } = choice;
  const passedOver = skipped.length + options.filter(({ total }) => total === null).length;
  return (
    <Notice tone={mostAccurate?.total ? "good" : "warn"}>
      <p>
        {withinBudgetText(choice)} {interestOf({ ...choice, best: undefined })}
      </p>
      {passedOver > 0 && (
        <p className="aside">
          Not considered, for skipping documents or for want of a usable price:{" "}
          {plural(passedOver, "system")}.
        </p>
      )}
    </Notice>
  );
}

/** Leads to the advice, and answers a link that gives a budget for extraction alone. */
export function BuyerPanel({ board, query, here, choice }: BoardProps & { choice?: Choice }) {
  const { mix, kind, version, untimed } = query;
  const view = {
    tag: board.slice.tags,
    mix: mix.join(","),
    kind,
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
            href={withQuery(
              `/benchmarks/${board.benchmark.slug}/choose`,
              view,
              needsIn(here.query),
            )}
            className="button button-primary"
          >
            Get a recommendation
          </Link>
        }
      >
        {choice && <WithinBudget choice={choice} />}
      </Section>
    </div>
  );
}
