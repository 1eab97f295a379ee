import { siteUrl } from "../runtime/site-url";
import { listedPlaces } from "./read";
import { bibtexOf, citationPath, describeCitation, plainReference, titleOf } from "./reference";
import type { CitedSnapshot } from "./types";

/** A citation as the API and its archive give it. */
export function reportCitation(citation: CitedSnapshot) {
  const { id, benchmark, createdAt, version, figure, documents, tags, mix, concealed } = citation;
  return {
    id,
    url: siteUrl(citationPath(id)),
    benchmark: benchmark.slug,
    title: titleOf(citation),
    frozenAt: createdAt.toISOString(),
    version: version?.number ?? null,
    signature: version?.signature ?? null,
    view: describeCitation(citation),
    tags,
    mix,
    documents,
    rankBy: figure,
    concealed: concealed ?? null,
    reference: plainReference(citation),
    bibtex: bibtexOf(citation),
    places: listedPlaces(citation).map(({ rank, score, row }) => ({
      rank,
      score,
      withdrawn: !row,
      entry: row?.entry ?? null,
    })),
  };
}
