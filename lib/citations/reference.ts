// A citation in words: for a page, for a list of references, and for BibTeX.
import { publicBoard } from "../benchmarks/published/boards";
import { day } from "../display";
import { typeset } from "../formats/exports/latex-text";
import { filterText } from "../leaderboard/views/notes";
import { describeView, viewOf } from "../leaderboard/views/view";
import { siteUrl } from "../runtime/site-url";
import type { CitedSnapshot } from "./types";

export const citationPath = (id: string) => `/cite/${id}`;

export function titleOf({
  benchmarkName,
  tags,
  mix,
  slice,
  untimed,
  paper,
  filter,
}: CitedSnapshot): string {
  const parts = [
    (tags.length > 0 || mix.length > 0) && slice,
    filterText(filter) && `only ${filterText(filter)}`,
    untimed && "without the time limit",
    paper && "by its authors’ rules",
  ].filter(Boolean);
  return `${benchmarkName} ranking${parts.length ? `: ${parts.join(", ")}` : ""}`;
}

/** Which documents and systems it holds. */
export const describeCitation = (citation: CitedSnapshot) => describeView(viewOf(citation));

const authorOf = ({ site }: CitedSnapshot) => site.operator || site.name;

function noteOf({ createdAt, version, site, benchmark, date }: CitedSnapshot): string {
  const publisher = publicBoard(benchmark.slug)?.publisher;
  const frozen = [
    site.operator && `${site.name}.`,
    publisher && `A benchmark by ${publisher}.`,
    publisher && date,
    `Frozen on ${day(createdAt)}`,
  ]
    .filter(Boolean)
    .join(" ");
  return version ? `${frozen}. Version ${version.number}, signature ${version.signature}` : frozen;
}

export function plainReference(citation: CitedSnapshot): string {
  const year = citation.createdAt.getUTCFullYear();
  const url = siteUrl(citationPath(citation.id));
  return `${authorOf(citation)} (${year}). ${titleOf(citation)}. ${noteOf(citation)}. ${url}`;
}

/** BibTeX counts a brace even after a backslash, so a lone one would end the field. */
const bibtexText = (text: string) =>
  typeset(text)
    .latex.replaceAll("\\{", "\\textbraceleft{}")
    .replaceAll("\\}", "\\textbraceright{}");

export function bibtexOf(citation: CitedSnapshot): string {
  const { id, createdAt } = citation;
  const month = createdAt.toLocaleString("en-US", { month: "short", timeZone: "UTC" });
  // The inner braces keep a style from changing the capitals.
  const fields = {
    author: `{{${bibtexText(authorOf(citation))}}}`,
    title: `{{${bibtexText(titleOf(citation))}}}`,
    year: `{${createdAt.getUTCFullYear()}}`,
    month: month.toLowerCase(),
    howpublished: `{\\url{${siteUrl(citationPath(id))}}}`,
    note: `{${bibtexText(noteOf(citation))}}`,
  };
  const lines = Object.entries(fields).map(([name, value]) => `  ${name} = ${value},\n`);
  return `@misc{extractbench-${id},\n${lines.join("")}}`;
}
