import { type Kind, KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";

/** In a comparison, each system has the colour and the shape of its place. */
export const seriesColour = (series: number) => `var(--series-${(series % 6) + 1})`;

/** Around the origin, about 10 across. Colour is never the only difference. */
export const SHAPES = [
  "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  "M0-5.5L5.5 0L0 5.5L-5.5 0z",
  "M-4-4h8v8h-8z",
  "M0-5L5.5 4.5H-5.5z",
  "M-5.2 0L-2.6-4.5h5.2L5.2 0L2.6 4.5h-5.2z",
  "M-1.8-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2z",
];

/** On a board, colour and shape say what kind of system it is. */
export const seriesOfKind = (kind: Kind) => Object.keys(KINDS).indexOf(kind);

export function Mark({ series }: { series: number }) {
  return (
    <svg
      aria-hidden
      viewBox="-6 -6 12 12"
      className="mr-1.5 inline size-2.5 shrink-0 align-baseline"
    >
      <path d={SHAPES[series % SHAPES.length]} fill={seriesColour(series)} />
    </svg>
  );
}

export const KindMark = ({ kind }: { kind: Kind }) => <Mark series={seriesOfKind(kind)} />;

export function Legend({ items }: { items: { label: string; series: number }[] }) {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1 text-[13px]">
      {items.map(({ label, series }) => (
        <li key={series}>
          <Mark series={series} />
          {label}
        </li>
      ))}
    </ul>
  );
}

export const kindsAmong = (systems: { kind: Kind }[]) =>
  KIND_NAMES.filter((kind) => systems.some((system) => system.kind === kind));

/** One kind needs none. */
export function KindsLegend({ of }: { of: { kind: Kind }[] }) {
  const items = kindsAmong(of).map((kind) => ({
    label: KINDS[kind].label,
    series: seriesOfKind(kind),
  }));
  return items.length > 1 && <Legend items={items} />;
}
