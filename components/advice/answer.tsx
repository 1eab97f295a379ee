import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Stat } from "@/components/ui/stat";
import { varied, type Here } from "@/components/ui/url";
import { targetText } from "@/lib/advice/amounts";
import type { Choice } from "@/lib/advice/choice";
import { knownCost, meetsTarget, type Option } from "@/lib/advice/options";
import { interestOf, scopeOf, sentenceOf } from "@/lib/advice/words";
import { lowerTargetsOf } from "@/lib/advice/lower-targets";
import { reasonsOf } from "@/lib/advice/reasons";
import { count, dollars, intervalText, percent } from "@/lib/display";
import { PrintButton } from "./print-button";

function Figures({ option, choice: { query, workload } }: { option: Option; choice: Choice }) {
  const { plan, total, entry } = option;
  const unchecked = query.volume * workload.valuesPerPage * plan.valueShare;
  const mistakes = Math.round(Number((unchecked * (1 - plan.accuracy!)).toPrecision(2)));
  const faultless =
    plan.faultlessShare ?? (plan.outcome === "everything" ? entry.perfectRate : null);
  return (
    <div className="grid grid-cols-2 gap-4 border-t border-rule pt-3 sm:grid-cols-4 print:grid-cols-4 [&>.card]:p-0">
      <Stat
        label={total === null ? "Review" : "Total"}
        value={dollars(knownCost(option))}
        unit="a month"
      />
      <Stat
        label="Values that nobody checks"
        value={percent(plan.valueShare)}
        unit={plan.outcome === "threshold" && `and ${percent(plan.documentShare)} of documents`}
      />
      <Stat
        label="Accuracy of those values"
        value={percent(plan.accuracy)}
        unit={plan.interval ? `95% interval ${intervalText(plan.interval)}` : "value F1"}
      />
      <Stat label="Mistakes that get through" value={count(mistakes)} unit="a month, roughly">
        {faultless !== null && (
          <p className="aside">{percent(1 - faultless)} of unchecked documents have one.</p>
        )}
      </Stat>
    </div>
  );
}

function NearMisses({ choice, here }: { choice: Choice; here: Here }) {
  const points = lowerTargetsOf(choice);
  if (!points.length) return null;
  return (
    <div className="space-y-1 border-t border-rule pt-3 wrap-anywhere">
      <h2 className="text-sm">With a lower target</h2>
      <ul className="list-disc space-y-1 pl-4 text-[13px]">
        {points.map(({ text, target }) => (
          <li key={text}>
            {text}{" "}
            <Link
              href={varied(here, { target: parseFloat(targetText(target)) })}
              scroll={false}
              className="link whitespace-nowrap print:hidden"
            >
              Try {targetText(target)}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Answer({ choice, here }: { choice: Choice; here: Here }) {
  const { best } = choice;
  const interest = interestOf(choice);
  return (
    <section aria-label="Recommendation" className="card space-y-3 print:[zoom:0.8]">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="max-w-4xl min-w-0 grow basis-80 space-y-2 wrap-anywhere">
          <p className="text-[13px] text-soft">{scopeOf(choice)}</p>
          <p aria-live="polite" className="text-base font-semibold sm:text-lg print:text-base">
            {sentenceOf(choice)}
          </p>
          {best && <p className="text-soft">{reasonsOf(choice).join(" ")}</p>}
        </div>
        {choice.options.length > 0 && <PrintButton />}
      </div>
      {interest && <Notice>{interest}</Notice>}
      {best && meetsTarget(best) && <Figures option={best} choice={choice} />}
      <NearMisses choice={choice} here={here} />
    </section>
  );
}
