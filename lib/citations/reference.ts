// A citation in words: for a page, for a list of references, and for BibTeX.
import { day, plural } from "../display";
import { typeset } from "../formats/exports/latex-text";
import { describeFilter } from "../leaderboard/rankings/filter";
import { KINDS } from "../leaderboard/rankings/kinds";
import { siteUrl } from "../site-url";
import { listedPlaces } from "./read";
import type { Citation } from "./types";

const PUBLISHER = "ExtractBench";

export const citationPath = (id: string) => `/cite/${id}`;

export function titleOf({
  benchmarkName,
  tags,
  mix,
  slice,
  untimed,
  paper,
  filter,
}: Citation): string {
  const parts = [
    (tags.length > 0 || mix.length > 0) && slice,
    filter.kind && `only “${KINDS[filter.kind].label}”`,
    untimed && "without the time limit",
    paper && "as in the paper",
  ].filter(Boolean);
  return `${benchmarkName} ranking${parts.length ? `: ${parts.join(", ")}` : ""}`;
}

function sliceOf({ slice, tags, mix, documents }: Citation): string {
  if (!documents) return slice;
  const size = plural(documents, "document");
  return tags.length || mix.length ? `${slice}: ${size}` : `All ${size}`;
}

/** Which documents and systems it holds. */
export function describeCitation(citation: Citation): string {
  const { version, untimed, total, concealed } = citation;
  const filter = describeFilter(citation.filter);
  const listed = listedPlaces(citation).length;
  return [
    `${sliceOf(citation)}.`,
    untimed && "Without the time limit.",
    version?.timeLimitSeconds &&
      `A document that took more than ${plural(version.timeLimitSeconds, "second")} scores zero.`,
    filter && `${filter} Ranks are those of the whole board.`,
    listed < total && concealed !== "withheld" && `${listed} of ${total} systems are listed.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function noteOf({ createdAt, version }: Citation): string {
  const frozen = `Frozen on ${day(createdAt)}`;
  return version ? `${frozen}. Version ${version.number}, signature ${version.signature}` : frozen;
}

export function plainReference(citation: Citation): string {
  const year = citation.createdAt.getUTCFullYear();
  const url = siteUrl(citationPath(citation.id));
  return `${PUBLISHER} (${year}). ${titleOf(citation)}. ${noteOf(citation)}. ${url}`;
}

/** BibTeX counts a brace even after a backslash, so a lone one would end the field. */
const bibtexText = (text: string) =>
  typeset(text)
    .latex.replaceAll("\\{", "\\textbraceleft{}")
    .replaceAll("\\}", "\\textbraceright{}");

export function bibtexOf(citation: Citation): string {
  const { id, createdAt } = citation;
  const month = createdAt.toLocaleString("en-US", { month: "short", timeZone: "UTC" });
  // The inner braces keep a style from changing the capitals.
  const fields = {
    author: `{{${PUBLISHER}}}`,
    title: `{{${bibtexText(titleOf(citation))}}}`,
    year: `{${createdAt.getUTCFullYear()}}`,
    month: month.toLowerCase(),
    howpublished: `{\\url{${siteUrl(citationPath(id))}}}`,
    note: `{${bibtexText(noteOf(citation))}}`,
  };
  const lines = Object.entries(fields).map(([name, value]) => `  ${name} = ${value},\n`);
  return `@misc{${PUBLISHER.toLowerCase()}-${id},\n${lines.join("")}}`;
}
