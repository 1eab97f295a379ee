import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Stat } from "@/components/ui/stat";
import { varied, type Here } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { rangeText, targetText, yearly } from "@/lib/advice/amounts";
import type { Choice } from "@/lib/advice/choice";
import { lowerTargetsOf } from "@/lib/advice/lower-targets";
import { knownCost, meetsTarget, type Option } from "@/lib/advice/options";
import { reasonsOf } from "@/lib/advice/reasons";
import {
  examplesText,
  headlineOf,
  interestOf,
  partsOf,
  savingText,
  scopeOf,
  sentenceOf,
  withoutBudgetText,
} from "@/lib/advice/words";
import { count, dollars, intervalText, percent, plural } from "@/lib/display";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { PrintButton } from "./print-button";

interface Props {
  best: Option;
  choice: Choice;
}

const LIST = "list-disc space-y-1 pl-4 text-[13px]";

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="space-y-1.5 border-t border-rule pt-3 wrap-anywhere">
      <h3 className="text-sm font-semibold">{title}</h3>
      {children}
    </div>
  );
}

function Figures({ best, choice }: Props) {
  const { saving, needs } = choice;
  const { plan, total, range, mistakes, entry } = best;
  const passesAll = plan.outcome === "everything";
  const faultless = plan.faultlessShare ?? (passesAll ? entry.perfectRate : null);
  // Where single values are checked, most errors are in documents that someone has looked at.
  const passesDocuments = passesAll || needs.review === "document";
  const savedAt = (cost: number) => yearly(needs.byHand! - cost);
  return (
    <div className="grid grid-cols-2 gap-4 border-t border-rule pt-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none [&>.card]:col-span-1! [&>.card]:p-0">
      <Stat
        label={total === null ? "A month, before its price" : "Total a month"}
        value={dollars(knownCost(best))}
      >
        {range && <p className="aside">Could be {rangeText(range)}</p>}
      </Stat>
      {saving !== null && saving > 0 && (
        <Stat label="Saving a year" value={dollars(yearly(saving))}>
          {range && savedAt(range[1]) > 0 && (
            <p className="aside">Could be {rangeText([savedAt(range[1]), savedAt(range[0])])}</p>
          )}
        </Stat>
      )}
      <Stat label="Values that nobody checks" value={percent(plan.valueShare)}>
        {meetsTarget(best) && (
          <p className="aside">
            {percent(plan.accuracy)} of them are right{" "}
            {plan.interval && <span className="inline-block">({intervalText(plan.interval)})</span>}
          </p>
        )}
      </Stat>
      {meetsTarget(best) && (
        <Stat label="Errors a month, roughly" value={count(Number(mistakes.toPrecision(2)))}>
          {faultless !== null && passesDocuments && !choice.estimate && !choice.agreed && (
            <p className="aside">{percent(1 - faultless)} of unchecked documents have one</p>
          )}
        </Stat>
      )}
    </div>
  );
}

function Bill({ best, choice }: Props) {
  return (
    <Part title="Where the money goes each month">
      <dl className="space-y-1 text-[13px]">
        {partsOf(best, choice).map(({ name, amount, how }) => (
          <div key={name} className="flex justify-between gap-4">
            <dt className="first-letter:uppercase">
              {name} {how && <span className="text-soft">({how})</span>}
            </dt>
            <dd className="font-medium whitespace-nowrap tabular-nums">{dollars(amount)}</dd>
          </div>
        ))}
      </dl>
    </Part>
  );
}

function NearMisses({ choice, here }: { choice: Choice; here: Here }) {
  const points = lowerTargetsOf(choice);
  if (!points.length) return null;
  return (
    <Part title="With a lower target">
      <ul className={LIST}>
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
    </Part>
  );
}

/** What the answer lacks, before anyone takes it for their own. */
function Gaps({ choice }: { choice: Choice }) {
  const { benchmark, needs, slice } = choice;
  const examples = examplesText(choice);
  const missing = [
    needs.byHand === null && "what the work costs by hand",
    needs.errorCost === null && "what an error costs",
  ].filter(Boolean);
  const lacksDocuments =
    !policyOf(benchmark).isContest &&
    !slice.tags.length &&
    slice.positions.length < MIN_DOCUMENTS_TO_TELL;
  const left = lacksDocuments ? 0 : (choice.agreed?.left ?? 0);
  if (!examples && !missing.length && !lacksDocuments && !left) return null;
  return (
    <div className={examples || lacksDocuments ? undefined : "print:hidden"}>
      <Notice>
        {(examples || missing.length > 0) && (
          <p>
            {examples}{" "}
            <span className="print:hidden">
              <a href="#figures" className="link underline">
                Give your own figures
              </a>
              {missing.length > 0 && `, with ${missing.join(" and ")}`}.
            </span>
          </p>
        )}
        {left > 0 && (
          <p className="print:hidden">
            No value may go unchecked yet.{" "}
            <Link href={`/benchmarks/${benchmark.slug}/truth?show=sample`} className="link">
              Check {plural(left, "more value")} of the random sample
            </Link>
          </p>
        )}
        {lacksDocuments && (
          <p>
            With under {MIN_DOCUMENTS_TO_TELL} documents, this is only a first look.{" "}
            <Link href={`/benchmarks/${benchmark.slug}/documents`} className="link print:hidden">
              Add documents
            </Link>
          </p>
        )}
      </Notice>
    </div>
  );
}

export function Answer({ choice, here }: { choice: Choice; here: Here }) {
  const { best } = choice;
  const interest = interestOf(choice);
  const saving = savingText(choice);
  const withoutBudget = best && withoutBudgetText(choice);
  return (
    <section aria-label="Recommendation" className="card space-y-3">
      <div className="flex items-center justify-between gap-4">
        <p className="text-[13px] text-soft wrap-anywhere">{scopeOf(choice)}</p>
        {choice.options.length > 0 && <PrintButton />}
      </div>
      <div aria-live="polite" className="space-y-1.5 wrap-anywhere">
        <h2 className={best ? "text-xl leading-snug font-bold sm:text-2xl" : "text-base"}>
          {best ? `${headlineOf(choice)}.` : sentenceOf(choice)}
        </h2>
        {saving && <p className="text-[15px]">{saving}</p>}
        {withoutBudget && <p className="text-[15px]">{withoutBudget}</p>}
      </div>
      {best && <Gaps choice={choice} />}
      {interest && <Notice>{interest}</Notice>}
      {best && (
        <>
          <Figures {...{ best, choice }} />
          <Bill {...{ best, choice }} />
          <Part title="Why">
            <ul className={LIST}>
              {reasonsOf(choice).map((reason) => (
                <li key={reason}>{reason}</li>
              ))}
            </ul>
          </Part>
        </>
      )}
      <NearMisses choice={choice} here={here} />
    </section>
  );
}
