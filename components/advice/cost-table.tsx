import { systemHref } from "@/components/board/links";
import { Legend, seriesColour } from "@/components/charts/colour";
import { intervalText, count, dollars, percent } from "@/lib/display";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { varied, type Here } from "@/components/ui/url";
import type { Choice } from "@/lib/advice/choice";
import { knownCost, meetsTarget, type Option } from "@/lib/advice/options";
import { correctionsOf, withCorrections } from "@/lib/advice/recommend";
import { targetText, thresholdText } from "@/lib/advice/amounts";
import { isPublishers } from "@/lib/leaderboard/rankings/entries";

/** As many as fit on the report's first page. */
const USUAL_ROWS = 8;

function planText(option: Option, target: number): string {
  const { plan, entry, basis, omittedShare = 0, bestAccuracy = 0 } = option;
  if (plan.outcome === "threshold")
    return `Passes from a score of ${thresholdText(plan.threshold!)}`;
  if (plan.outcome === "everything") return "Meets the target with nothing checked";
  const isUnmet = plan.outcome === "cannot be met";
  const why = isUnmet ? "Target cannot be met" : "Too few documents to tell";
  // A run is judged over all its values, which its mean over documents could seem to contradict.
  if (basis !== "documents")
    return `${why}: it scores ${percent(entry.valueF1)} on these documents`;
  if (!isUnmet) return why;
  if (omittedShare > 1 - target) return `${why}: it omits ${percent(omittedShare)} of values`;
  return `${why}: at best ${percent(bestAccuracy)} of values are right`;
}

function CostBar({ option, most }: { option: Option; most: number }) {
  const parts = [(option.extraction ?? 0) + option.confidence, option.review];
  return (
    <span aria-hidden className="flex h-2.5 w-full min-w-24 [print-color-adjust:exact]">
      {parts.map((part, series) => (
        <i
          key={series}
          style={{ width: `${(100 * part) / (most || 1)}%`, background: seriesColour(series) }}
        />
      ))}
    </span>
  );
}

interface RowProps {
  option: Option;
  choice: Choice;
  most: number;
  isPriced: boolean;
  showsPassing: boolean;
  printed: boolean;
}

function CostRow({
  option,
  choice: { benchmark, best, query, nearMisses },
  most,
  isPriced,
  showsPassing,
  printed,
}: RowProps) {
  const { entry, plan, extraction, confidence, review, total } = option;
  const href = entry.submissionId
    ? `/submissions/${entry.submissionId}#confidence`
    : systemHref(entry.systemSlug, benchmark.slug);
  const lowered = nearMisses.get(option);
  const corrections = correctionsOf(option) > 0 && (
    <div className="aside">+ {dollars(correctionsOf(option))} to fix</div>
  );
  const isOver = knownCost(option) > (query.budget ?? Infinity);
  return (
    <tr className={printed ? undefined : "print:hidden"}>
      <th scope="row" className="text min-w-36 wrap-anywhere">
        <Link href={href} className="quiet-link font-semibold">
          {entry.system}
        </Link>{" "}
        {option === best && <Badge tone="good">Recommended</Badge>}{" "}
        {isPublishers(benchmark.slug, entry) && <Badge>Its maker’s benchmark</Badge>}{" "}
        {isOver && <Badge tone="warn">Over budget</Badge>}
        <div className="aside">
          {planText(option, query.target)}
          {lowered &&
            `. At ${targetText(lowered.target)} it would cost ${dollars(knownCost(lowered.option))}.`}
        </div>
      </th>
      {showsPassing && (
        <>
          <td>
            {percent(plan.valueShare)}
            {plan.outcome === "threshold" && (
              <div className="aside wide">{percent(plan.documentShare)} of documents</div>
            )}
          </td>
          <td className="wide">
            {meetsTarget(option) ? (
              percent(plan.accuracy)
            ) : (
              <span className="aside">all checked</span>
            )}
            {plan.interval && <div className="aside">{intervalText(plan.interval)}</div>}
          </td>
        </>
      )}
      {isPriced && (
        <td className="wide">
          {extraction === null ? <span className="aside">no price</span> : dollars(extraction)}
          {extraction !== null && !!entry.estimatedShare && <div className="aside">estimated</div>}
          {confidence > 0 && <div className="aside">+ {dollars(confidence)} for scores</div>}
        </td>
      )}
      <td className={isPriced ? "wide" : "font-semibold"}>
        {dollars(review)}
        {!isPriced && corrections}
      </td>
      {isPriced && (
        <td className="font-semibold">
          {total === null ? <span className="aside">no price</span> : dollars(total)}
          {total !== null && corrections}
        </td>
      )}
      <td className="wide w-1/5">
        <CostBar option={option} most={most} />
      </td>
    </tr>
  );
}

/** Each system's month, extraction and review apart. The recommended one is always among them. */
export function CostTable({
  choice,
  here,
  showsAll,
}: {
  choice: Choice;
  here: Here;
  showsAll: boolean;
}) {
  const { best, mostAccurate, query } = choice;
  const options = choice.options.toSorted(
    (a, b) =>
      Number(a.total === null) - Number(b.total === null) ||
      withCorrections(a) - withCorrections(b),
  );
  const lowerChoice = options.find(({ entry }) => entry === choice.lower?.option.entry);
  const usual = new Set(
    [...new Set([best, mostAccurate, lowerChoice, ...options].filter(Boolean))].slice(
      0,
      USUAL_ROWS,
    ),
  );
  const shown = options.filter((option) => showsAll || usual.has(option));
  const most = Math.max(...shown.map(knownCost));
  const isPriced = options.some(({ total }) => total !== null);
  const showsPassing = options.some(meetsTarget);
  const heading = (label: string, className?: string) => (
    <th scope="col" className={className}>
      {label}
    </th>
  );
  const headRow = (
    <>
      {heading("System", "text")}
      {showsPassing && heading("Values unchecked")}
      {showsPassing && heading("Their accuracy", "wide")}
      {isPriced && heading("Extraction", "wide")}
      {heading("Review", isPriced ? "wide" : undefined)}
      {isPriced && heading("Total")}
      <th scope="col" className="wide">
        <span className="sr-only">As a bar</span>
      </th>
    </>
  );
  const parts = ["Extraction", "Review"].map((label, series) => ({ label, series }));
  return (
    <Section
      title="What each system costs a month"
      note={`For ${count(query.volume)} pages at ${targetText(query.target)} accuracy. Where the target is not reached, people check everything and put the mistakes right. The cheapest with that work comes first.`}
      aside={
        isPriced && (
          <div className="max-sm:hidden">
            <Legend items={parts} />
          </div>
        )
      }
    >
      <Table label="Monthly costs" headRow={headRow} className="print:[&_:is(th,td)]:py-1">
        {shown.map((option) => (
          <CostRow
            key={option.entry.id}
            printed={usual.has(option)}
            {...{ option, choice, most, isPriced, showsPassing }}
          />
        ))}
      </Table>
      {options.length > usual.size && (
        <p className="aside">
          <span className={showsAll ? "hidden print:inline" : undefined}>
            These are {usual.size} of {count(options.length)} systems.{" "}
          </span>
          <Link
            href={varied(here, { all: !showsAll || null })}
            scroll={false}
            className="link inline-block py-1 print:hidden"
          >
            {showsAll ? "Show fewer" : "Show all"}
          </Link>
        </p>
      )}
    </Section>
  );
}
