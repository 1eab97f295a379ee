import { useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** State that lasts as long as the browser's tab, so that leaving a page loses nothing typed. */
export function useKept<T>(key: string, empty: T): [T, (value: T | undefined) => void] {
  const text = useSyncExternalStore(
    subscribe,
    () => sessionStorage.getItem(key),
    () => null,
  );
  const value = useMemo(() => (text === null ? empty : (JSON.parse(text) as T)), [text, empty]);
  function keep(next: T | undefined) {
    if (next === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(next));
    for (const listener of listeners) listener();
  }
  return [value, keep];
}
