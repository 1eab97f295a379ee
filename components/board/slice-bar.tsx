import { Link } from "@/components/ui/link";
import { varied, type Here } from "@/components/ui/url";
import { plural } from "@/lib/display";
import { axisOf } from "@/lib/formats/tags";
import type { Catalog, Slice } from "@/lib/leaderboard/catalog";
import type { Standings } from "@/lib/leaderboard/standings";

const ALWAYS_SHOWN = 2;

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
}) => `${standings.benchmark.name}. ${sliceText(standings.catalog, slice)}. ${filter}`.trim();

function AxisRow({
  axis,
  catalog,
  slice,
  here,
}: {
  axis: string;
  catalog: Catalog;
  slice: Slice;
  here: Here;
}) {
  const others = slice.tags.filter((tag) => axisOf(tag) !== axis);
  const values = catalog
    .values(axis, slice.tags)
    .filter(({ tag, documents }) => documents !== 0 || slice.tags.includes(tag));
  return (
    <nav aria-label={`Slice by ${axis}`} className="flex flex-wrap items-center gap-0.5">
      <span className="mr-1 text-soft capitalize">{axis.replaceAll("_", " ")}</span>
      <Link
        href={varied(here, { tag: others })}
        scroll={false}
        aria-current={others.length === slice.tags.length}
        className="chip"
      >
        All
      </Link>
      {values.map(({ tag, label, documents }) => (
        <Link
          key={tag}
          href={varied(here, { tag: [...others, tag] })}
          scroll={false}
          aria-current={slice.tags.includes(tag)}
          className="chip"
        >
          {label}{" "}
          {documents !== null && <span className="text-[11px] tabular-nums">({documents})</span>}
        </Link>
      ))}
    </nav>
  );
}

/** One choice on each axis; the choices combine. */
export function SliceBar({
  catalog,
  slice,
  here,
  without,
}: {
  catalog: Catalog;
  slice: Slice;
  here: Here;
  without?: string;
}) {
  const axes = catalog.axes.filter((axis) => axis !== without);
  const rows = (list: string[]) =>
    list.map((axis) => <AxisRow key={axis} {...{ axis, catalog, slice, here }} />);
  const more = axes.slice(ALWAYS_SHOWN);
  return (
    <div className="flex flex-wrap items-baseline gap-x-6 gap-y-1 text-[13px]">
      {rows(axes.slice(0, ALWAYS_SHOWN))}
      {more.length > 0 && (
        <details
          open={slice.tags.some((tag) => more.includes(axisOf(tag)))}
          className="open:basis-full"
        >
          <summary className="link py-0.5">More slices: {more.join(", ")}</summary>
          <div className="mt-1 space-y-1">{rows(more)}</div>
        </details>
      )}
    </div>
  );
}
