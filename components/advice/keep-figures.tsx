"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";

/**
 * Brings back the figures that were last given for a benchmark in this browser, when its advice is
 * opened with none. `figures` are those in the address, as a query.
 */
export function KeepFigures({ slug, figures }: { slug: string; figures: string }) {
  const router = useRouter();
  const hasOpened = useRef(false);
  useEffect(() => {
    const name = `figures of ${slug}`;
    const kept = !hasOpened.current && !figures && localStorage.getItem(name);
    hasOpened.current = true;
    if (!kept) return localStorage.setItem(name, figures);
    const query = [location.search.slice(1), kept].filter(Boolean).join("&");
    router.replace(`${location.pathname}?${query}`, { scroll: false });
  }, [router, slug, figures]);
  return null;
}
