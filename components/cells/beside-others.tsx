import { Link } from "@/components/ui/link";
import { withQuery } from "@/components/ui/url";
import { numberInLinks } from "@/lib/benchmarks/versions";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import { hasAttempted } from "@/lib/leaderboard/scores/attempted";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";

interface Props {
  standings: Standings;
  document: { name: string; position: number | null };
  /** The submissions that are in view already. */
  ids: string[];
}

/** Leads to one document as the leading systems answered it. */
export function BesideOthers({ standings, document: { name, position }, ids }: Props) {
  if (position === null) return null;
  const ranking = standings.overall;
  const leaders = ranking.entries
    .flatMap((entry) => ranking.runOf(entry) ?? [])
    .filter((run) => hasAttempted(run, position))
    .map(({ submission }) => submission.id);
  const all = [...new Set([...ids, ...leaders])].slice(0, MAX_COMPARED);
  if (all.length === ids.length) return null;
  const version = numberInLinks(standings.version);
  const query = { ids: all.join(","), id: name, version, verdict: "faulty" };
  return (
    <Link href={withQuery("/compare/document", query)} className="button">
      {ids.length ? "Add the other systems" : "See the systems’ answers"}
    </Link>
  );
}
