import { Source } from "@/components/board/provenance";
import { Section } from "@/components/ui/section";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { dateOf } from "@/lib/leaderboard/rankings/dates";
import type { Standings } from "@/lib/leaderboard/rankings/standings";

/** Where a board's reported figures come from, and what they measure. */
export function PublishedFigures({ standings }: { standings: Standings }) {
  const { table, benchmark } = standings.apart ?? standings;
  if (!table) return null;
  const facts = [table.rules?.measure, publicBoard(benchmark.slug)?.caveat, ...(table.notes ?? [])];
  return (
    <Section title="Its published figures">
      <p className="wrap-anywhere">
        They are from <Source source={table.source} />. {dateOf(standings.apart ?? standings)?.text}
      </p>
      {facts.map((fact) => fact && <p key={fact}>{fact}</p>)}
    </Section>
  );
}
