import { notFound, visibleBenchmarks } from "../accounts/access";
import { readSiteProfile } from "../accounts/site-profile";
import type { Viewer } from "../accounts/viewer";
import { db } from "../store/client";
import { citedRankingFormat, citedRowFormat } from "../store/formats";
import { conceal } from "./conceal";
import type { CitedSnapshot } from "./types";
import type { SnapshotPlace, SnapshotRow } from "../leaderboard/views/snapshot";

/** The rows of the runs that are still published, by their place. */
async function publishedRows(citationId: string): Promise<Map<number, SnapshotRow>> {
  const runs = await db().citedRun.findMany({
    where: { citationId, submission: { visibility: "public" } },
    include: { submission: { select: { profile: { select: { slug: true } } } } },
  });
  return new Map(
    runs.map(({ place, frozen, submission }) => {
      const row = citedRowFormat.unpack(frozen) as SnapshotRow;
      // A renamed system has a new address, and its old one may pass to another.
      row.entry.systemSlug = submission.profile.slug;
      return [place, row];
    }),
  );
}

/** The one way to a citation. Everyone who may see its board is shown the same. */
export async function readCitation(viewer: Viewer, id: string): Promise<CitedSnapshot> {
  const found =
    /^[\da-f]{16}$/.test(id) &&
    (await db().citation.findFirst({
      where: { id, benchmark: visibleBenchmarks(viewer) },
      include: { benchmark: true },
    }));
  if (!found) throw notFound("citation");
  const { benchmark, createdAt } = found;
  const frozen = citedRankingFormat.unpack(found.frozen) as CitedSnapshot;
  const rows = await publishedRows(id);
  const places = frozen.places.map((place, at) => ({ ...place, row: place.row ?? rows.get(at) }));
  // A search is part of a name, so it goes with the last entry that it found.
  const isNamed = places.some(({ listed, row }) => listed && row);
  const filter = isNamed ? frozen.filter : { ...frozen.filter, q: "", category: "" };
  const site = await readSiteProfile();
  const citation = { ...frozen, id, createdAt, site, benchmark, places, filter };
  return benchmark.hidden && !frozen.hidden ? conceal(citation) : citation;
}

/** Best first, however its table is sorted. */
export function listedPlaces({ places }: CitedSnapshot) {
  const rankOf = ({ rank }: SnapshotPlace) => rank ?? Number.MAX_VALUE;
  return places
    .filter(({ listed }) => listed)
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0) || rankOf(a) - rankOf(b));
}
