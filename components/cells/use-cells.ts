import { useEffect, useState } from "react";
import { UNREACHABLE } from "@/components/ui/action-form";
import { messageOf } from "@/lib/errors";
import type { CellWindow } from "@/lib/leaderboard/cells/types";

/** The window of cells at an address. The last one stays in view while the next loads. */
export function useCells(url: string | undefined): {
  cells?: CellWindow;
  error?: string;
  loading: boolean;
} {
  const [state, setState] = useState<{ url?: string; cells?: CellWindow; error?: string }>({});
  useEffect(() => {
    if (!url) return;
    const stop = new AbortController();
    (async () => {
      const response = await fetch(url, { signal: stop.signal });
      const body = await response.json();
      if (!response.ok) throw new Error(body.error?.message ?? UNREACHABLE);
      setState({ url, cells: body as CellWindow });
    })().catch(
      (error: unknown) =>
        stop.signal.aborted ||
        setState({ url, error: error instanceof TypeError ? UNREACHABLE : messageOf(error) }),
    );
    return () => stop.abort();
  }, [url]);
  return { ...state, loading: state.url !== url };
}
