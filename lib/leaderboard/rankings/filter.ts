import { KINDS } from "./kinds";
import type { BoardQuery } from "./query";

/** The sentence that a saved chart or table needs when it holds only some of the systems. */
export function describeFilter({
  category,
  kind,
  q,
}: Pick<BoardQuery, "category" | "kind" | "q">): string {
  const conditions = [
    category && `in the category “${category}”`,
    kind && `of the kind “${KINDS[kind].label}”`,
    q.trim() && `matching “${q.trim()}”`,
  ].filter(Boolean);
  return conditions.length ? `Filtered to systems ${conditions.join(" and ")}.` : "";
}
