import { ExportMenu, TimeLimitMenu } from "@/components/board/filters";
import { SliceMenus } from "@/components/board/slice-bar";
import { ChoiceMenu } from "@/components/ui/menu";
import { varied, withQuery } from "@/components/ui/url";
import { count } from "@/lib/display";
import type { Choice } from "@/lib/leaderboard/comparisons/choices";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";
import { AddSystem } from "./picker";
import type { CompareProps } from "./props";

export function Actions({ comparison, here, choices }: CompareProps & { choices: Choice[] }) {
  const { length } = comparison.entries;
  return (
    <>
      {length < MAX_COMPARED && choices.length > 0 && (
        <AddSystem key={length} choices={choices} here={here} />
      )}
      <ExportMenu
        name="comparison"
        href={withQuery("/api/v1/compare", here.query, { by: null })}
        benchmark={comparison.standings.benchmark}
      />
    </>
  );
}

/** All that narrows a comparison. */
export function Narrowing({ comparison, here }: CompareProps) {
  const { standings, slice, slices, common, size, isHeld } = comparison;
  const shared = common?.positions.length ?? size;
  const documents = [
    {
      label: "All; a skipped one scores zero",
      href: varied(here, { common: null }),
      chosen: !isHeld,
      detail: count(size),
    },
    {
      label: "Those that all attempted",
      href: varied(here, { common: true }),
      chosen: isHeld,
      detail: count(shared),
    },
  ];
  return (
    <div className="-mx-1 flex items-center gap-2 overflow-x-auto p-1 empty:hidden sm:flex-wrap print:hidden">
      {(slices.length > 0 || slice.tags.length > 0) && (
        <SliceMenus catalog={standings.catalog} slice={slice} here={here} />
      )}
      {shared < size && (
        <ChoiceMenu
          label={`Documents: ${isHeld ? "attempted by all" : "all"}`}
          choices={documents}
        />
      )}
      <TimeLimitMenu standings={standings} here={here} />
    </div>
  );
}
