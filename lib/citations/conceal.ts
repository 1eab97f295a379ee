// A citation of a board whose answers were hidden afterwards tells no more than that board would.
import { intervalOfRounded, roundScore, roundSummary } from "../accounts/hidden-answers";
import { findVersion } from "../benchmarks/versions";
import { Catalog } from "../leaderboard/scores/catalog";
import { figureOf, type FigureName, type Summary } from "../scoring";
import type { Citation, CitedPlace, CitedRow } from "./types";

const isReported = ({ row }: CitedPlace) => !!row && !row.entry.submissionId;

async function isStillOffered(citation: Citation): Promise<boolean> {
  const { benchmark, version, tags, mix, untimed, figure, documents } = citation;
  if (mix.length || untimed || tags.length > 1 || figure !== "valueF1") return false;
  const catalog = await Catalog.of(benchmark, await findVersion(benchmark, version!.number));
  const isKnown = tags.every((tag) => catalog.tags.includes(tag));
  return isKnown && catalog.slice(tags).positions.length === documents;
}

function roundRow(row: CitedRow, rank: number | null, documents: number): CitedRow {
  const entry = { ...row.entry, rank };
  if (!entry.submissionId) return { ...row, entry, groups: [] };
  const summary = roundSummary(entry as Summary);
  const interval = intervalOfRounded(summary.valueF1, documents);
  // Its range of ranks came from comparing single documents.
  const rounded = { ...entry, ...summary, interval, rankRange: null };
  return { ...row, entry: rounded, groups: [], scoring: null };
}

/**
 * Scores that round alike share a rank, and go by date, since their order would tell them apart.
 */
function roundPlaces({ places, documents }: Citation): CitedPlace[] {
  const rounded = places.map((place) =>
    isReported(place) ? place : { ...place, score: roundScore(place.score) },
  );
  const bestRankAt = (score: number) =>
    Math.min(...rounded.map((each) => (each.score === score && each.rank) || Infinity));
  const dateOf = ({ row }: CitedPlace) => Date.parse(row?.entry.submittedAt ?? "") || 0;
  return rounded
    .map((place) => {
      const rank = place.rank && bestRankAt(place.score);
      return { ...place, rank, row: place.row && roundRow(place.row, rank, documents) };
    })
    .sort((a, b) => b.score - a.score || dateOf(a) - dateOf(b));
}

export async function conceal(citation: Citation): Promise<Citation> {
  if (citation.places.every(isReported)) return { ...citation, hidden: true };
  const hidden = { ...citation, hidden: true, groups: [] };
  if (!(await isStillOffered(citation))) {
    const filter = { ...citation.filter, q: "", category: "" };
    return { ...hidden, concealed: "withheld", documents: 0, filter, places: [], chart: null };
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
