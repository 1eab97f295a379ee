import { withQuery, type Changes } from "@/components/ui/url";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Slice } from "@/lib/leaderboard/scores/catalog";

/** A run, and what its links keep of the view: the version, the slice and the time limit. */
export interface RunPlace {
  id: string;
  query: Changes;
}

/** What a link needs to open on the same documents, scored in the same way. */
export const viewQueryOf = ({ standings, slice }: { standings: Standings; slice: Slice }) => ({
  version: numberInLinks(standings.version),
  untimed: standings.timeLimit === "lifted" || null,
  tag: slice.tags,
});

export const mistakesHref = ({ id, query }: RunPlace, filter: Changes = {}) =>
  withQuery(`/submissions/${id}/mistakes`, query, filter);

export function cellHref({ id, query }: RunPlace, place: { document: string; cell: number }) {
  const { version, untimed } = query;
  const view = { id: place.document, verdict: "faulty", cell: place.cell, version, untimed };
  return withQuery(`/submissions/${id}/document`, view);
}
