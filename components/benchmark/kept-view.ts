import type { Changes, Query } from "@/components/ui/url";
import { needsIn } from "@/lib/advice/query";

/** The part of an address that goes with a reader from tab to tab: the view, and their needs. */
export function keptView(query: Query): Changes {
  const { tag, mix, kind, open, untimed, table } = query;
  return { tag, mix, kind, open, untimed, table, ...needsIn(query) };
}
