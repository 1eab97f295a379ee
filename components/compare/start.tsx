import type { ReactNode } from "react";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import type { Here } from "@/components/ui/url";
import type { Viewer } from "@/lib/accounts/viewer";
import { choicesBeside, firstChoices } from "@/lib/leaderboard/comparisons/choices";
import { entryOn, type Found } from "@/lib/leaderboard/comparisons/find-contenders";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";
import { Picker } from "./picker";

/** The page while fewer than two entries are chosen. */
export async function startPage(
  viewer: Viewer,
  found: Found | undefined,
  here: Here,
  notices: ReactNode,
) {
  const groups = found ? [await choicesBeside(viewer, found)] : await firstChoices(viewer);
  const chosen =
    found && entryOn(found.standings, found.contenders[0]!, found.standings.catalog.slice([]));
  return (
    <>
      <PageHeader
        title={chosen ? `Compare ${chosen.system} with…` : "Compare systems"}
        actions={
          chosen && (
            <Link href="/compare" className="button">
              Start again
            </Link>
          )
        }
      >
        <p>
          {chosen
            ? "Choose a second system from the same benchmark. You can add more afterwards."
            : `Choose a system to start with. Up to ${MAX_COMPARED} can be compared on accuracy, evidence, price and each kind of document.`}
        </p>
      </PageHeader>
      {notices}
      {groups.some(({ choices }) => choices.length) ? (
        <Picker key={chosen?.id} groups={groups} here={here} />
      ) : (
        <Empty title="There is nothing to compare yet" level={2}>
          <p>
            A comparison takes two entries on one benchmark.{" "}
            <Link href="/submit">Submit a run</Link>.
          </p>
        </Empty>
      )}
    </>
  );
}
