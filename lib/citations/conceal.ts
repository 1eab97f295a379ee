// A citation of a board whose answers were hidden afterwards tells no more than that board would.
import { intervalOfRounded, roundScore, roundSummary } from "../accounts/hidden-answers";
import { findVersion } from "../benchmarks/versions";
import { Catalog } from "../leaderboard/scores/catalog";
import { figureOf, type FigureName, type Summary } from "../scoring";
import type { CitedSnapshot } from "./types";
import type { SnapshotPlace, SnapshotRow } from "../leaderboard/views/snapshot";

const isReported = ({ row }: SnapshotPlace) => !!row && !row.entry.submissionId;

async function isStillOffered(citation: CitedSnapshot): Promise<boolean> {
  const { benchmark, version, tags, mix, untimed, figure, documents } = citation;
  // Which runs a sorted table had room for would tell of the figure that it is sorted by.
  if (citation.sorting && citation.places.filter(({ listed }) => listed).length < citation.total)
    return false;
  if (mix.length || untimed || tags.length > 1 || figure !== "valueF1") return false;
  const catalog = await Catalog.of(benchmark, await findVersion(benchmark, version!.number));
  const isKnown = tags.every((tag) => catalog.tags.includes(tag));
  return isKnown && catalog.slice(tags).positions.length === documents;
}

function roundRow(row: SnapshotRow, rank: number | null, documents: number): SnapshotRow {
  const entry = { ...row.entry, rank };
  if (!entry.submissionId) return { ...row, entry, groups: [], confidence: [] };
  const summary = roundSummary(entry as Summary);
  const interval = intervalOfRounded(summary.valueF1, documents);
  // Its range of ranks came from comparing single documents.
  const rounded = {
    ...entry,
    ...summary,
    interval,
    rankRange: null,
    repeatRange: null,
    uncited: [],
  };
  return { ...row, entry: rounded, groups: [], confidence: [], scoring: null };
}

/**
 * Scores that round alike share a rank, and go by date, since their order would tell them apart.
 */
function roundPlaces({ places, documents }: CitedSnapshot): SnapshotPlace[] {
  const rounded = places.map((place) =>
    isReported(place) ? place : { ...place, score: roundScore(place.score!) },
  );
  const bestRankAt = (score: number | null) =>
    Math.min(...rounded.map((each) => (each.score === score && each.rank) || Infinity));
  const dateOf = ({ row }: SnapshotPlace) => Date.parse(row?.entry.submittedAt ?? "") || 0;
  const nameOf = ({ row }: SnapshotPlace) => row?.entry.system ?? "";
  return rounded
    .map((place) => {
      const rank = place.rank && bestRankAt(place.score);
      return { ...place, rank, row: place.row && roundRow(place.row, rank, documents) };
    })
    .sort(
      (a, b) =>
        (b.score ?? 0) - (a.score ?? 0) ||
        dateOf(a) - dateOf(b) ||
        nameOf(a).localeCompare(nameOf(b), "en"),
    );
}

export async function conceal(citation: CitedSnapshot): Promise<CitedSnapshot> {
  if (citation.places.every(isReported)) return { ...citation, hidden: true };
  const hidden = { ...citation, hidden: true, groups: [], confidence: [], sorting: null };
  if (!(await isStillOffered(citation))) {
    const filter = { ...citation.filter, q: "", category: "" };
    return {
      ...hidden,
      concealed: "withheld",
      documents: 0,
      filter,
      places: [],
      total: 0,
      chart: null,
    };
  }
  const { chart, metrics } = citation;
  const isGiven = (name: FigureName) => !!figureOf(name).whenHidden;
  return {
    ...hidden,
    concealed: "rounded",
    places: roundPlaces(citation),
    metrics: metrics.filter(isGiven),
    chart: chart && isGiven(chart.x) && isGiven(chart.y) ? chart : null,
  };
}
