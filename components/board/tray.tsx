"use client";

import { X } from "lucide-react";
import { useEffect } from "react";
import { Link } from "@/components/ui/link";
import { withQuery, type Changes } from "@/components/ui/url";
import { pickedOn, setPicked, usePicked, type Picked } from "./picked";

interface Props {
  slug: string;
  /** Those of the address's ids that are on the board. */
  inAddress: Picked[];
  view: Changes;
}

/** The rows that are ticked for comparing. */
export function Tray({ slug, inAddress, view }: Props) {
  const picked = usePicked(slug);
  // Each new view comes with a new `view`, and its address must carry the ticks on.
  useEffect(
    () => setPicked(slug, pickedOn(slug).length ? pickedOn(slug) : inAddress),
    [slug, inAddress, view],
  );
  if (!picked.length) return null;
  const compare = withQuery("/compare", { ids: picked.map(({ id }) => id).join(",") }, view);
  return (
    <aside
      aria-label="To compare"
      className="fixed inset-x-2 bottom-3 z-30 m-0 mx-auto flex w-fit max-w-[calc(100vw-1rem)] items-center gap-2 rounded-card bg-ink p-2 text-paper shadow-float print:hidden"
    >
      <ul className="flex min-w-0 gap-1.5 overflow-x-auto">
        {picked.map(({ id, system }) => (
          <li key={id}>
            <button
              aria-label={`Remove ${system}`}
              onClick={() =>
                setPicked(
                  slug,
                  picked.filter((each) => each.id !== id),
                )
              }
              className="flex h-8 items-center gap-1 rounded-md bg-paper/15 px-2 text-[13px] hover:bg-paper/25"
            >
              <span className="max-w-44 truncate">{system}</span>
              <X aria-hidden className="size-3.5" />
            </button>
          </li>
        ))}
      </ul>
      <button
        onClick={() => setPicked(slug, [])}
        className="h-8 px-1.5 text-[13px] underline underline-offset-2"
      >
        Clear
      </button>
      <Link href={compare} className="button">
        {picked.length > 1 ? `Compare ${picked.length}` : "Compare with…"}
      </Link>
    </aside>
  );
}
