import { varied } from "@/components/ui/url";
import type { Part } from "@/lib/leaderboard/scores/catalog";
import type { BoardProps } from "./props";

/** The ranking of a part of the slice in view. */
export function sliceHref({ board, here }: BoardProps, { slice }: Part): string {
  const path = `/benchmarks/${board.benchmark.slug}`;
  return varied(
    { ...here, path },
    { tag: slice.tags, limit: null, ...(!slice.mix.length && { mix: null }) },
  );
}
