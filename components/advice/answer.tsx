import { intervalText } from "@/components/ui/figure";
import { Stat } from "@/components/ui/stat";
import { dollars, percent } from "@/lib/display";
import type { Choice } from "@/lib/advice/choice";
import { knownCost, meetsTarget, type Option } from "@/lib/advice/options";
import { reasonsOf, sentenceOf } from "@/lib/advice/words";
import { PrintButton } from "./print-button";

function Figures({ option }: { option: Option }) {
  const { plan, total } = option;
  return (
    <div className="grid grid-cols-2 gap-4 border-t border-rule pt-3 sm:grid-cols-4 print:grid-cols-4 [&>.card]:p-0">
      <Stat
        label={total === null ? "Review" : "Total"}
        value={dollars(knownCost(option))}
        unit="a month"
      />
      <Stat label="Values that pass unreviewed" value={percent(plan.valueShare)} />
      <Stat
        label="Documents that pass whole"
        value={percent(plan.documentShare)}
        unit={plan.faultlessShare !== null && `${percent(plan.faultlessShare)} of them faultless`}
      />
      <Stat
        label="Accuracy of what passes"
        value={percent(plan.accuracy)}
        unit={plan.interval ? `95% interval ${intervalText(plan.interval)}` : "value F1"}
      />
    </div>
  );
}

export function Answer({ choice }: { choice: Choice }) {
  const { best } = choice;
  return (
    <section aria-label="Recommendation" className="card space-y-3 print:[zoom:0.8]">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="max-w-4xl min-w-0 grow basis-80 space-y-2 wrap-anywhere">
          <p aria-live="polite" className="text-base font-semibold sm:text-lg print:text-base">
            {sentenceOf(choice)}
          </p>
          {best && <p className="text-soft">{reasonsOf(choice).join(" ")}</p>}
        </div>
        {best && <PrintButton />}
      </div>
      {best && meetsTarget(best) && <Figures option={best} />}
    </section>
  );
}
