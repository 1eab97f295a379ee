import { seriesColour } from "@/components/charts/colour";
import type { Option } from "@/lib/advice/options";
import type { Range } from "@/lib/stats/sample";

export const COST_PARTS = [
  { label: "System", of: (option: Option) => (option.extraction ?? 0) + option.confidence },
  { label: "People", of: (option: Option) => option.review + option.corrections },
  { label: "Errors", of: (option: Option) => option.errors },
].map((part, series) => ({ ...part, series }));

interface Props {
  /** In the order of `COST_PARTS`. */
  amounts: number[];
  range?: Range | null;
  most: number;
}

/** A month's cost by its parts, with its range as a whisker. The figures stand beside it as text. */
export function CostBar({ amounts, range, most }: Props) {
  const share = (amount: number) => `${(100 * amount) / (most || 1)}%`;
  return (
    <span aria-hidden className="relative flex h-3 w-full min-w-24 [print-color-adjust:exact]">
      {amounts.map((amount, series) => (
        <i key={series} style={{ width: share(amount), background: seriesColour(series) }} />
      ))}
      {range && (
        <b
          className="absolute top-0.5 flex h-2 items-center border-x border-ink before:h-px before:w-full before:bg-ink"
          style={{ left: share(range[0]), width: share(range[1] - range[0]) }}
        />
      )}
    </span>
  );
}
