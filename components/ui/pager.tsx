import { count } from "@/lib/display";
import { Link } from "./link";
import { varied, type Here } from "./url";

export function Pager({
  here,
  offset,
  limit,
  total,
  noun,
}: {
  here: Here;
  offset: number;
  limit: number;
  total: number;
  noun: string;
}) {
  if (total <= limit && !offset) return null;
  const step = (label: string, to: number) => (
    <Link
      href={varied(here, { offset: to || null })}
      scroll={false}
      className="button button-small"
    >
      {label}
    </Link>
  );
  return (
    <nav
      aria-label={`Pages of ${noun}`}
      className="flex items-center justify-end gap-2 text-xs text-soft"
    >
      {count(Math.min(total, offset + 1))}–{count(Math.min(total, offset + limit))} of{" "}
      {count(total)} {noun}
      {offset > 0 && step("Previous", Math.max(0, offset - limit))}
      {offset + limit < total && step("Next", offset + limit)}
    </nav>
  );
}
