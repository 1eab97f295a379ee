import { Link } from "@/components/ui/link";
import { varied, type Here } from "@/components/ui/url";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { plural } from "@/lib/display";
import type { Standings } from "@/lib/leaderboard/rankings/standings";

interface Props {
  board: { scored: Standings; standings: Standings };
  here: Here;
}

/** Between the runs that are scored here and a table that cannot be ranked with them. */
export function TableSwitch({ board: { scored, standings }, here }: Props) {
  const { apart, benchmark } = scored;
  if (!apart) return null;
  const official = publicBoard(benchmark.slug);
  const publisher = official?.publisher ?? "Its authors";
  const sizeOf = ({ catalog }: Standings) => plural(catalog.documents.length, "document");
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
          ? `This site has ${sizeOf(scored)}, and ${publisher}’s table has ${sizeOf(apart)}, so the two cannot be compared.`
          : `${publisher} scores by its own rules, so the two are ranked apart.`}
      </p>
    </div>
  );
}
