import { ChoiceMenu } from "@/components/ui/menu";
import { varied, type Here } from "@/components/ui/url";
import { count, plural } from "@/lib/display";
import { axisOf, valueOf } from "@/lib/formats/tags";
import type { Catalog, Slice } from "@/lib/leaderboard/scores/catalog";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { BoardProps } from "./props";

const ALWAYS_SHOWN = 2;
const MAX_VALUES = 100;

/** A slice and its size, in words. */
export function sliceText(catalog: Catalog, slice: Slice): string {
  if (!catalog.documents.length) return catalog.describe(slice);
  const size = plural(slice.positions.length, "document");
  return slice.tags.length || slice.mix.length || slice.unmet.length
    ? `${catalog.describe(slice)}: ${size}`
    : `All ${size}`;
}

/** For a chart that is taken away from its page. */
export const captionOf = ({
  standings,
  slice,
  filter = "",
}: {
  standings: Standings;
  slice: Slice;
  filter?: string;
}) =>
  `${standings.benchmark.name}. ${sliceText(standings.catalog, slice)}. ${standings.timeLimit === "lifted" ? "Without the time limit. " : ""}${filter}`.trim();

/** The board narrowed to one more tag. A domain has a page of its own. */
export function sliceHref({ board: { benchmark, slice }, here }: BoardProps, tag: string): string {
  const base = `/benchmarks/${benchmark.slug}`;
  const others = slice.tags.filter((each) => axisOf(each) !== axisOf(tag));
  const domain = [tag, ...others].find((each) => axisOf(each) === "domain");
  const path = domain ? `${base}/domains/${encodeURIComponent(valueOf(domain))}` : base;
  return varied(
    { ...here, path },
    { tag: [...others, tag].filter((each) => each !== domain), ...(domain && { mix: null }) },
  );
}

export const axisName = (axis: string) => axis.replace(/[_-]/g, " ");

interface Props {
  catalog: Catalog;
  slice: Slice;
  here: Here;
  /** Where a choice leads, if not to this page with other tags. With no tag, it is "all". */
  hrefOf?(axis: string, tag?: string): string | undefined;
}

/** A menu for each axis; the choices combine. */
export function SliceMenus({ catalog, slice, here, hrefOf }: Props) {
  const menus = catalog.axes.flatMap((axis) => {
    const others = slice.tags.filter((tag) => axisOf(tag) !== axis);
    const values = catalog
      .values(axis, slice.tags)
      .filter(({ tag, documents }) => documents !== 0 || slice.tags.includes(tag));
    const chosen = values.find(({ tag }) => slice.tags.includes(tag));
    if (values.length < 2 && !chosen) return [];
    const choices = [
      { label: "All", href: hrefOf?.(axis) ?? varied(here, { tag: others }), chosen: !chosen },
      ...values.slice(0, MAX_VALUES).map(({ tag, label, documents }) => ({
        label,
        href: hrefOf?.(axis, tag) ?? varied(here, { tag: [...others, tag] }),
        chosen: tag === chosen?.tag,
        detail: documents === null ? "" : count(documents),
      })),
    ];
    const name = axisName(axis).replace(/^./, (letter) => letter.toUpperCase());
    return { name, label: `${name}: ${chosen?.label ?? "all"}`, choices, isChosen: !!chosen };
  });
  const shown = menus.filter(
    ({ isChosen }, at) => isChosen || at < ALWAYS_SHOWN || menus.length <= ALWAYS_SHOWN + 1,
  );
  const more = menus
    .filter((menu) => !shown.includes(menu))
    .flatMap(({ name, choices }) =>
      choices.slice(1).map((choice) => ({ ...choice, label: `${name}: ${choice.label}` })),
    );
  return (
    <>
      {shown.map(({ name, label, choices }) => (
        <ChoiceMenu key={name} label={label} choices={choices} />
      ))}
      {more.length > 0 && <ChoiceMenu label="More slices" choices={more} />}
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
