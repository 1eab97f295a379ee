import type { BoardQuery } from "./query";

/** The sentence that a saved chart or table needs when it holds only some of the systems. */
export function describeFilter({ category, q }: Pick<BoardQuery, "category" | "q">): string {
  const conditions = [
    category && `in the category “${category}”`,
    q.trim() && `matching “${q.trim()}”`,
  ].filter(Boolean);
  return conditions.length ? `Filtered to systems ${conditions.join(" and ")}.` : "";
}
