"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { keepInUrl } from "@/components/ui/keep-in-url";
import { Link } from "@/components/ui/link";
import { withQuery, type Changes } from "@/components/ui/url";
import { useHydrated } from "@/components/ui/use-hydrated";
import { MAX_COMPARED } from "@/lib/leaderboard/metrics";

const usePicked = () => useSearchParams().get("ids")?.split(",").filter(Boolean) ?? [];

/** Ticks a row for comparing. The selection lives in the URL. */
export function Pick({ id, system }: { id: string; system: string }) {
  const picked = usePicked();
  const router = useRouter();
  const checked = picked.includes(id);
  function toggle() {
    const inUrl = new URLSearchParams(window.location.search).get("ids") ?? "";
    const others = inUrl.split(",").filter((each) => each && each !== id);
    keepInUrl({ ids: (box.current!.checked ? [...others, id] : others).join(",") });
    // The page's links and forms carry the selection on.
    router.refresh();
  }
  // The URL reaches React a moment after the click, so the box is not controlled by it, only kept
  // in step.
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => void (box.current!.checked = checked), [checked]);
  const disabled = !useHydrated() || (!checked && picked.length >= MAX_COMPARED);
  return (
    <input
      ref={box}
      type="checkbox"
      aria-label={`Compare ${system}`}
      defaultChecked={checked}
      disabled={disabled}
      onChange={toggle}
      className="align-middle"
    />
  );
}

export function CompareButton({ view }: { view: Changes }) {
  const picked = usePicked();
  if (picked.length < 2)
    return <span className="text-xs text-soft">Tick two to six rows to compare them.</span>;
  return (
    <Link
      href={withQuery("/compare", { ids: picked.join(",") }, view)}
      className="button button-primary"
    >
      Compare {picked.length}
    </Link>
  );
}
