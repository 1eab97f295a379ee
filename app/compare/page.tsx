import { page } from "@/app/_lib/page";
import { tableIn } from "@/components/board/links";
import { Cards, Finding } from "@/components/compare/cards";
import { Changes } from "@/components/compare/changes";
import { Combine } from "@/components/compare/combine";
import { ByDocument } from "@/components/compare/documents";
import { ByField } from "@/components/compare/fields";
import { Gaps } from "@/components/compare/gaps";
import { Plots } from "@/components/compare/plots";
import { startPage } from "@/components/compare/start";
import { Actions, Narrowing } from "@/components/compare/tools";
import { ComparedConfidence } from "@/components/confidence/compared-confidence";
import { SetupChanges } from "@/components/runs/setup-changes";
import { DraftedNote } from "@/components/truth/drafted-note";
import { Link } from "@/components/ui/link";
import { Reminder } from "@/components/ui/reminder";
import { PageHeader } from "@/components/ui/page-header";
import { varied, withQuery } from "@/components/ui/url";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import type { UserError } from "@/lib/errors";
import { readInput } from "@/lib/input";
import { beforeAndAfter } from "@/lib/leaderboard/comparisons/changes";
import { choicesBeside } from "@/lib/leaderboard/comparisons/choices";
import { findContenders } from "@/lib/leaderboard/comparisons/find-contenders";
import {
  compareContenders,
  comparisonQuerySchema,
} from "@/lib/leaderboard/comparisons/read-comparison";
import { pagingSchema } from "@/lib/leaderboard/scores/query";

export const metadata = { title: "Compare" };

const querySchema = comparisonQuerySchema.extend(pagingSchema(100).shape);

// The same words for a private run as for one that never was.
const GONE = "This link names an entry that has been withdrawn, or that is not on this site.";

function noticesOf(refusals: UserError[]) {
  if (!refusals.length) return null;
  const reasons = new Set(
    refusals.map(({ code, message }) => (code === "not_found" ? GONE : message)),
  );
  return (
    <Reminder tone="warn">
      <p>
        <b>Part of this comparison was left out.</b> {[...reasons].join(" ")}
      </p>
    </Reminder>
  );
}

export default page(async ({ viewer, query }) => {
  const { offset, ...wanted } = readInput(querySchema, query);
  const refusals: UserError[] = [];
  const noteRefusal = (error: UserError) => void refusals.push(error);
  const found = await findContenders(viewer, wanted.ids, wanted, noteRefusal);
  const ids = found?.contenders.map(({ id }) => id).join(",");
  if (!found || found.contenders.length < 2) {
    const here = { path: "/compare", query: found ? { ...query, ids } : {} };
    return startPage(viewer, found, here, noticesOf(refusals));
  }

  const comparison = await compareContenders(viewer, found, wanted, noteRefusal);
  const { choices } = await choicesBeside(viewer, found);
  const { benchmark, standings, slice, isHeld } = comparison;
  // Links carry on only what is in view, so that a notice goes with the next click.
  const view = {
    tag: slice.tags,
    mix: slice.mix.length ? query.mix : undefined,
    version: query.version,
    untimed: query.untimed,
  };
  const here = {
    path: "/compare",
    query: { ids, ...view, common: isHeld ? "true" : undefined, by: query.by },
  };
  const props = { comparison, here };
  const isOneSystem = beforeAndAfter(comparison)?.isOneSystem;
  const runs = found.contenders.map(({ run }, at) => ({
    name: comparison.names[at]!,
    submission: run?.submission,
  }));
  const setups = <SetupChanges viewer={viewer} runs={runs} />;
  const official = publicBoard(benchmark.slug);
  return (
    <div className="space-y-3">
      <PageHeader
        title={`Compare on ${official?.shortName ?? benchmark.name}`}
        actions={<Actions {...props} choices={choices} />}
      >
        <p>
          {standings.catalog.text(isHeld ? standings.catalog.slice(wanted.tag, wanted.mix) : slice)}
          .{" "}
          {slice.mix.length > 0 && (
            <>
              <Link href={varied(here, { mix: null })}>Remove the weights</Link>.{" "}
            </>
          )}
          {official?.interest}{" "}
          <Link
            href={withQuery(`/benchmarks/${benchmark.slug}`, view, { table: tableIn(standings) })}
          >
            See the ranking
          </Link>
          .
        </p>
      </PageHeader>
      <Narrowing {...props} />
      {noticesOf(refusals)}
      <DraftedNote viewer={viewer} benchmark={benchmark} />
      <Finding {...props} />
      {isOneSystem && setups}
      {isOneSystem && <Changes {...props} viewer={viewer} />}
      <Cards {...props} />
      <Combine {...props} viewer={viewer} />
      <Plots {...props} />
      <Gaps {...props} />
      <ComparedConfidence
        {...{ benchmark, slice }}
        systems={found.contenders.map(({ run }, at) => ({ system: comparison.names[at]!, run }))}
      />
      <ByDocument {...props} offset={offset} />
      {!isOneSystem && <Changes {...props} viewer={viewer} />}
      {!isOneSystem && setups}
      <ByField {...props} />
    </div>
  );
});
