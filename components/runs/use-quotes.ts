import { useEffect, useState } from "react";
import type { Quoted } from "@/lib/paid-runs/quote";
import { fetchJson } from "../cells/use-json";
import { setupOf, type Draft } from "./draft";

const TYPING_MS = 250;

async function fetchQuotes(slug: string, body: string, signal: AbortSignal): Promise<Quoted[]> {
  const init = { method: "POST", body, signal, headers: { "content-type": "application/json" } };
  return (await fetchJson<{ quotes: Quoted[] }>(`/api/v1/benchmarks/${slug}/quotes`, init)).quotes;
}

/** One system's quotes on two benchmarks. */
const added = (a: Quoted, b: Quoted): Quoted => ({
  ...a,
  error: a.error ?? b.error,
  waiting: a.waiting + b.waiting,
  pages: a.pages + b.pages,
  answered: a.answered + b.answered,
  failed: a.failed + b.failed,
  likelyUsd: (a.likelyUsd ?? 0) + (b.likelyUsd ?? 0),
  worstUsd: Math.max(a.worstUsd ?? 0, b.worstUsd ?? 0),
  spentUsd: a.spentUsd + b.spentUsd,
  leftOut: [...a.leftOut, ...b.leftOut],
  notes: [...a.notes, ...b.notes],
  isRunning: a.isRunning || b.isRunning,
});

interface Answer {
  /** What it answers. */
  asked?: string;
  /** By the key of each row. */
  quotes: Map<string, Quoted>;
  error?: string;
}

/** What each row would cost. `stamp` changes when the runs have, and with them what is left. */
export function useQuotes(slugs: string[], { rows, instructions }: Draft, stamp: string) {
  const [answer, setAnswer] = useState<Answer>({ quotes: new Map() });
  const systems = rows.map(setupOf);
  const asked = JSON.stringify({ slugs, keys: rows.map(({ key }) => key), systems, instructions });
  useEffect(() => {
    const stale = new AbortController();
    const { slugs, keys, systems, instructions } = JSON.parse(asked);
    const body = JSON.stringify({ systems, instructions });
    async function ask(): Promise<Partial<Answer>> {
      const boards: Quoted[][] = [];
      for (const slug of slugs) boards.push(await fetchQuotes(slug, body, stale.signal));
      const summed = (at: number) => boards.map((quotes) => quotes[at]!).reduce(added);
      return { quotes: new Map((keys as string[]).map((key, at) => [key, summed(at)])) };
    }
    const timer = setTimeout(async () => {
      const found = await ask().catch(({ message }) => ({
        error: message.replace(/^systems\.\d+\./, ""),
      }));
      // The last prices stay in view while something is only half typed.
      if (!stale.signal.aborted)
        setAnswer(({ quotes }) => ({ quotes, ...found, asked: asked + stamp }));
    }, TYPING_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [asked, stamp]);
  return { ...answer, isCurrent: answer.asked === asked + stamp };
}
