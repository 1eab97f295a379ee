import { withQuery, type Changes } from "@/components/ui/url";
import type { Table } from "@/lib/leaderboard/overview/tables";

/** A board, with this ranking of it in view. */
export function tableHref({ slug, which }: Table, query: Changes = {}): string {
  return withQuery(`/benchmarks/${slug}`, { table: which }, query);
}
