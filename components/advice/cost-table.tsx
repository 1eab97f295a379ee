import { Legend } from "@/components/charts/colour";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { column, Table, unseen } from "@/components/ui/table";
import { varied, type Here } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { targetText } from "@/lib/advice/amounts";
import type { Choice } from "@/lib/advice/choice";
import { knownCost, meetsTarget } from "@/lib/advice/options";
import { inAll } from "@/lib/advice/recommend";
import { count, plural } from "@/lib/display";
import { COST_PARTS } from "./cost-bar";
import { ByHandRow, CostRow, type Layout } from "./cost-row";

/** As many as leave the report at two pages. */
const USUAL_ROWS = 8;

function noteOf({ options, needs: { volume, target, errorCost } }: Choice): string {
  const pages = plural(Math.round(volume), "page");
  const way =
    target === null
      ? "Each is used in the way that costs least."
      : `Where ${targetText(target)} accuracy is not reached, people check everything.`;
  const errors = errorCost === null ? " Errors that get through are not counted." : "";
  const fixes = options.some((each) => each.apart > 0 && !meetsTarget(each));
  return `For ${pages}, the cheapest first${fixes ? ", counting what it costs to fix mistakes" : ""}. ${way}${errors}`;
}

const headOf = (layout: Layout) => [
  "System",
  layout.showsPassing && column("Values unchecked", "wide"),
  layout.isPriced && column("Its price", "wide"),
  column("People", "wide"),
  layout.showsErrors && column("Errors", "wide"),
  "Total",
  column(unseen("As a bar"), "wide"),
];

/** Each system's month by its parts. The recommended one is always among them. */
export function CostTable({
  choice,
  here,
  showsAll,
}: {
  choice: Choice;
  here: Here;
  showsAll: boolean;
}) {
  const { benchmark, best, alone, mostAccurate, needs } = choice;
  const options = choice.options.toSorted(
    (a, b) => Number(a.total === null) - Number(b.total === null) || inAll(a) - inAll(b),
  );
  const lowerChoice = options.find(({ entry }) => entry === choice.lower?.option.entry);
  const wanted = [best, alone, mostAccurate, lowerChoice, ...options].filter(Boolean);
  const usual = new Set([...new Set(wanted)].slice(0, USUAL_ROWS));
  const shown = options.filter((option) => showsAll || usual.has(option));
  const layout: Layout = {
    isPriced: options.some(({ total }) => total !== null),
    showsPassing: options.some(meetsTarget),
    showsErrors: options.some(({ errors }) => errors > 0),
    most: Math.max(needs.byHand ?? 0, ...shown.map((each) => each.range?.[1] ?? knownCost(each))),
  };
  const parts = COST_PARTS.filter(({ of }) => shown.some((option) => of(option) > 0));
  const lacksPrice = options.some(({ total }) => total === null);
  return (
    <Section
      title="What each system costs a month"
      note={noteOf(choice)}
      aside={
        <div className="max-sm:hidden">
          <Legend items={parts} />
        </div>
      }
    >
      <Table label="Monthly costs" head={headOf(layout)} className="print:[&_:is(th,td)]:py-1">
        {needs.byHand !== null && <ByHandRow {...{ choice, layout }} />}
        {shown.map((option) => (
          <CostRow
            key={option.entry.id}
            printed={usual.has(option)}
            {...{ option, choice, layout }}
          />
        ))}
      </Table>
      {lacksPrice && !policyOf(benchmark).isContest && (
        <p className="aside print:hidden">
          <Link href={`/benchmarks/${benchmark.slug}/outputs`} className="link">
            Give each system its price
          </Link>{" "}
          for a whole total.
        </p>
      )}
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
