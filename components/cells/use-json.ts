import { useEffect, useState } from "react";
import { UNREACHABLE } from "@/components/ui/action-form";
import { messageOf } from "@/lib/errors";

export async function fetchJson<T>(url: string, init?: RequestInit): Promise<T> {
  const response = await fetch(url, init).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (!response?.ok || !body) throw new Error(body?.error?.message ?? UNREACHABLE);
  return body as T;
}

/** An answer of the API, with the address that it came from. */
export interface Loaded<T> {
  url?: string;
  value?: T;
  error?: string;
}

/**
 * The JSON at an address. The last one stays in view while the next loads. A wait spares the site a
 * request for each step of a key that is held down.
 */
export function useJson<T>(url: string | undefined, first: Loaded<T> = {}, waitMs = 0) {
  const [state, setState] = useState(first);
  const loading = state.url !== url;
  useEffect(() => {
    if (!url || !loading) return;
    const stop = new AbortController();
    const load = () =>
      fetchJson<T>(url, { signal: stop.signal }).then(
        (value) => setState({ url, value }),
        (error: unknown) => stop.signal.aborted || setState({ url, error: messageOf(error) }),
      );
    const timer = setTimeout(load, waitMs);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [url, loading, waitMs]);
  return { ...state, loading };
}
