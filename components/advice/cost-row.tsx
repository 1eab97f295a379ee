import { systemHref } from "@/components/board/links";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { rangeText, targetText } from "@/lib/advice/amounts";
import type { Choice } from "@/lib/advice/choice";
import { fitsBudget, knownCost, meetsTarget, type Option } from "@/lib/advice/options";
import { ruleOf } from "@/lib/advice/reasons";
import { isByHandBest, recommendedOf } from "@/lib/advice/words";
import { dollars, intervalText, percent } from "@/lib/display";
import { isPublishers } from "@/lib/leaderboard/rankings/entries";
import { COST_PARTS, CostBar } from "./cost-bar";
import { combinationHref } from "./together";

/** What a table of costs has room for, and the amount that fills a bar. */
export interface Layout {
  isPriced: boolean;
  showsPassing: boolean;
  showsErrors: boolean;
  most: number;
}

function planText(option: Option, choice: Choice): string {
  const { plan, entry, basis, accuracy, omittedShare = 0, bestAccuracy = 0 } = option;
  const rule = ruleOf(option, choice);
  if (meetsTarget(option)) return rule;
  if (plan.outcome === "checking pays") return `${rule}: ${percent(accuracy)} of values are right`;
  if (plan.outcome === "too few documents") return `${rule}: too few documents to tell`;
  if (plan.outcome === "sample unchecked") return `${rule}: the random sample is not checked yet`;
  // A run is judged over all its values, which its mean over documents could seem to contradict.
  if (basis !== "documents")
    return `${rule}: it scores ${percent(entry.valueF1)}, under the target`;
  if (omittedShare > 1 - choice.needs.target!)
    return `${rule}: it omits ${percent(omittedShare)} of values`;
  return `${rule}: at best ${percent(bestAccuracy)} of values are right`;
}

function hrefOf(option: Option, slug: string): string {
  const { submissionId, systemSlug } = option.entry;
  if (option.combines) return combinationHref(option);
  return submissionId ? `/submissions/${submissionId}#confidence` : systemHref(systemSlug, slug);
}

interface Props {
  choice: Choice;
  layout: Layout;
}

export function CostRow({
  option,
  choice,
  layout,
  printed,
}: Props & { option: Option; printed: boolean }) {
  const { benchmark, needs, nearMisses } = choice;
  const { entry, plan, extraction, confidence, review, corrections, errors, range, apart } = option;
  const lowered = nearMisses.get(option);
  const isRecommended = option === recommendedOf(choice);
  return (
    <tr className={printed ? undefined : "print:hidden"}>
      <th scope="row" className="min-w-36 wrap-anywhere print:min-w-64">
        <Link href={hrefOf(option, benchmark.slug)} className="quiet-link font-semibold">
          {entry.system}
        </Link>{" "}
        {isRecommended && <Badge tone="good">Recommended</Badge>}{" "}
        {option.combines ? (
          <Badge>Combination</Badge>
        ) : (
          isPublishers(benchmark.slug, entry) && <Badge>Its maker’s benchmark</Badge>
        )}{" "}
        {!fitsBudget(option, needs.budget) && <Badge tone="warn">Over budget</Badge>}
        <div className="aside">
          {planText(option, choice)}
          {lowered &&
            `. At ${targetText(lowered.target)} it would cost ${dollars(knownCost(lowered.option))}.`}
        </div>
      </th>
      {layout.showsPassing && (
        <td className="wide">
          {percent(plan.valueShare)}
          {meetsTarget(option) && (
            <div
              className="aside"
              title={plan.interval ? `95% interval ${intervalText(plan.interval)}` : undefined}
            >
              {percent(plan.accuracy)} right
            </div>
          )}
        </td>
      )}
      {layout.isPriced && (
        <td className="wide">
          {extraction === null ? <span className="aside">no price</span> : dollars(extraction)}
          {extraction !== null && !!entry.estimatedShare && <div className="aside">estimated</div>}
          {confidence > 0 && <div className="aside">+ {dollars(confidence)} for scores</div>}
        </td>
      )}
      <td className="wide">{dollars(review + corrections)}</td>
      {layout.showsErrors && <td className="wide">{dollars(errors)}</td>}
      <td>
        <b className="font-semibold">{dollars(knownCost(option))}</b>
        {extraction === null && <div className="aside">+ its price</div>}
        {range && <div className="aside">{rangeText(range)}</div>}
        {apart > 0 && !meetsTarget(option) && (
          <div className="aside">+ {dollars(apart)} to fix</div>
        )}
      </td>
      <td className="wide w-1/5 print:w-28">
        <CostBar
          amounts={COST_PARTS.map(({ of }) => of(option))}
          range={range}
          most={layout.most}
        />
      </td>
    </tr>
  );
}

export function ByHandRow({ choice, layout }: Props) {
  const { byHand, minutes, wage } = choice.needs;
  return (
    <tr>
      <th scope="row">
        <span className="font-semibold">Today, by hand</span>{" "}
        {isByHandBest(choice) && <Badge tone="good">Recommended</Badge>}
        <div className="aside">{dollars((minutes! * wage!) / 60)} a document</div>
      </th>
      {layout.showsPassing && <td className="wide" />}
      {layout.isPriced && <td className="wide" />}
      <td className="wide">{dollars(byHand)}</td>
      {layout.showsErrors && <td className="wide" />}
      <td className="font-semibold">{dollars(byHand)}</td>
      <td className="wide w-1/5 print:w-28">
        <CostBar amounts={[0, byHand!]} most={layout.most} />
      </td>
    </tr>
  );
}
