import type { Here } from "@/components/ui/url";
import { axisName, axisOf } from "@/lib/formats/names/tags";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Catalog, Slice } from "@/lib/leaderboard/scores/catalog";
import { SliceMenu, type AxisChoices } from "./slice-menu";

const ALWAYS_SHOWN = 2;
const MAX_VALUES = 100;

/** For a chart of runs that is taken away from its page. */
export const captionOf = ({ standings, slice }: { standings: Standings; slice: Slice }) =>
  `${standings.benchmark.name}. ${standings.catalog.text(slice)}.${standings.timeLimit === "lifted" ? " Without the time limit." : ""}`;

interface Props {
  catalog: Catalog;
  slice: Slice;
  here: Here;
}

function choicesOn(axis: string, { catalog, slice }: Props): AxisChoices & { label: string } {
  const tag = slice.tags.find((each) => axisOf(each) === axis);
  const chosen = tag ? catalog.poolOf(tag) : undefined;
  const values = catalog
    .values(axis, slice.tags)
    .filter((value) => value.documents !== 0 || chosen?.named.includes(value.tag))
    .slice(0, MAX_VALUES);
  // Their codes are in another order than their names.
  if (axis === "language") values.sort((a, b) => a.label.localeCompare(b.label, "en"));
  const name = axisName(axis).replace(/^./, (letter) => letter.toUpperCase());
  // Authors report no figures for a pool, so it takes documents.
  const canPool = values.length > 2 && catalog.documents.length > 0 && !catalog.benchmark.hidden;
  const label = chosen?.isExcept
    ? catalog.label(tag!)
    : `${name}: ${tag ? catalog.label(tag) : "all"}`;
  return { axis, name, label, values, chosen, canPool };
}

/** A menu for each axis; the choices combine. */
export function SliceMenus(props: Props) {
  const { catalog, slice, here } = props;
  const axes = catalog.axes
    .map((axis) => choicesOn(axis, props))
    .filter(({ values, chosen }) => values.length > 1 || chosen);
  const shown = axes.filter(
    ({ chosen }, at) => chosen || at < ALWAYS_SHOWN || axes.length <= ALWAYS_SHOWN + 1,
  );
  const more = axes.filter((each) => !shown.includes(each));
  const shared = { tags: slice.tags, here };
  return (
    <>
      {shown.map((each) => (
        <SliceMenu key={each.axis} label={each.label} axes={[each]} {...shared} />
      ))}
      {more.length > 0 && (
        <SliceMenu
          label={more.length > 1 ? "More filters" : more[0]!.label}
          axes={more}
          {...shared}
        />
      )}
    </>
  );
}

export function SliceBar(props: Props) {
  return (
    <div className="flex flex-wrap items-center gap-2 empty:hidden print:hidden">
      <SliceMenus {...props} />
    </div>
  );
}
