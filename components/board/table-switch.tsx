import { Link } from "@/components/ui/link";
import { varied, type Here } from "@/components/ui/url";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { plural } from "@/lib/display";
import type { Standings } from "@/lib/leaderboard/rankings/standings";

interface Props {
  board: { scored: Standings; standings: Standings };
  here: Here;
}

function differenceText(scored: Standings, apart: Standings, publisher: string): string {
  const ours = scored.catalog.documents;
  const theirs = new Set(apart.catalog.documents.map(({ name }) => name));
  const size = plural(ours.length, "document");
  return ours.every(({ name }) => theirs.has(name))
    ? `This site has an earlier ${size}. ${publisher}’s newer table has ${theirs.size}, so the two cannot be compared.`
    : `This site has ${size}, and ${publisher}’s table is about another ${theirs.size}, so the two cannot be compared.`;
}

/** Between the runs that are scored here and a table that cannot be ranked with them. */
export function TableSwitch({ board: { scored, standings }, here }: Props) {
  const { apart, benchmark } = scored;
  if (!apart) return null;
  const official = publicBoard(benchmark.slug);
  const publisher = official?.publisher ?? "Its authors";
  // The two have other slices and figures.
  const dropped = { tag: null, mix: null, sort: null, columns: null, offset: null, ids: null };
  const choice = (table: string, label: string, shown: Standings) => (
    <Link
      href={varied(here, { ...dropped, table })}
      scroll={false}
      aria-current={standings === shown}
      className="chip"
    >
      {label}
    </Link>
  );
  const theirs = official?.paper ? "From the paper" : "As published";
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <nav aria-label="Which figures" className="segments">
        {choice("scored", `Scored here (${scored.current.length})`, scored)}
        {choice("paper", `${theirs} (${apart.reported.length})`, apart)}
      </nav>
      <p className="aside">
        {scored.hasOtherDocuments
          ? differenceText(scored, apart, publisher)
          : `${publisher} scores by its own rules, so the two are ranked apart.`}
      </p>
    </div>
  );
}
