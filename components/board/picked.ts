import { useSyncExternalStore } from "react";
import { keepInUrl } from "@/components/ui/keep-in-url";

export interface Picked {
  id: string;
  system: string;
}

const NONE: Picked[] = [];

// By benchmark. It lives in the browser, so a tick waits for no request and outlasts a change of
// view.
const picks = new Map<string, Picked[]>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const pickedOn = (slug: string) => picks.get(slug) ?? NONE;

export function setPicked(slug: string, picked: Picked[]): void {
  picks.set(slug, picked);
  const ids = picked.map(({ id }) => id).join(",");
  if (ids !== (new URLSearchParams(window.location.search).get("ids") ?? "")) keepInUrl({ ids });
  for (const listener of listeners) listener();
}

export const usePicked = (slug: string) =>
  useSyncExternalStore(
    subscribe,
    () => pickedOn(slug),
    () => NONE,
  );
