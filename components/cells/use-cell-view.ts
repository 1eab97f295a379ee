import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { keepInUrl } from "@/components/ui/keep-in-url";
import { withQuery, type Changes } from "@/components/ui/url";
import type { CellRow } from "@/lib/leaderboard/cells/types";
import { useCells } from "./use-cells";

export const WINDOW = 100;

export interface View {
  verdict: string;
  search: string;
  expand: boolean;
  offset?: number;
  around?: number;
}

type Choice = number | "first" | "last" | undefined;

const wholeNumber = (text: string | null) =>
  text && /^\d{1,9}$/.test(text) ? Number(text) : undefined;

/**
 * Which cells are listed, which is chosen and which page is turned to. All of it lives in the
 * address. That is read here, since after Back the server's props are those of the first visit.
 */
export function useCellView(url: string, base: Changes, systems: number) {
  const params = useSearchParams();
  const linked = wholeNumber(params.get("cell"));
  const [view, setView] = useState<View>({
    verdict: (params.get("verdict") ?? (systems > 1 ? "disagreement" : "")).replace(/^all$/, ""),
    search: params.get("search") ?? "",
    expand: params.has("expand"),
    offset: wholeNumber(params.get("offset")),
    around: linked,
  });
  // A link to some faults opens on the first of them.
  const [choice, setChoice] = useState<Choice>(linked ?? (view.verdict ? "first" : undefined));
  const [turnedTo, setTurnedTo] = useState(wholeNumber(params.get("page")) || undefined);

  const { cells, error, loading } = useCells(withQuery(url, base, { ...view, limit: WINDOW }));
  const rows = cells?.rows ?? [];
  const chosen =
    typeof choice === "string"
      ? rows.at(choice === "first" ? 0 : -1)
      : rows.find(({ index }) => index === choice);
  const selected = loading ? undefined : chosen;

  const cell = selected?.index;
  const offset = cells?.offset;
  useEffect(() => {
    if (loading) return;
    keepInUrl({
      verdict: view.verdict || "all",
      search: view.search,
      expand: view.expand || null,
      offset: (cell === undefined && offset) || null,
      cell,
      page: turnedTo,
    });
  }, [view, cell, offset, turnedTo, loading]);

  function choose(next: Choice, newView?: Partial<View>, pageToKeep?: number) {
    setChoice(next);
    setTurnedTo(pageToKeep);
    if (newView) setView({ ...view, offset: undefined, around: undefined, ...newView });
  }

  function turn(step: number) {
    const next = cells!.offset + step * WINDOW;
    if (next >= 0 && next < cells!.total) choose(step > 0 ? "first" : "last", { offset: next });
  }

  function step(by: number, from: CellRow) {
    const next = rows[rows.indexOf(from) + by];
    if (next) choose(next.index);
    else turn(by);
  }

  return { view, cells, rows, error, loading, selected, turnedTo, setTurnedTo, choose, turn, step };
}

export type CellView = ReturnType<typeof useCellView>;
