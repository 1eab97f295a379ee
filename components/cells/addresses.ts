// What a document's page asks the API for. The server makes the first answers under the same addresses.
import { withQuery, type Changes } from "@/components/ui/url";

const VERDICTS = ["faulty", "disagreement", "correct", "wrong", "omitted", "hallucinated"] as const;

/** One document, and the submissions that are set beside it. */
export interface Subject {
  slug: string;
  document: string;
  version?: number;
  ids: string[];
}

/** Which rows are shown, and the cell that they are opened at. */
export interface View {
  verdict?: (typeof VERDICTS)[number];
  search: string;
  cell?: number;
}

export const wholeNumber = (text: string | null) =>
  text && /^\d{1,9}$/.test(text) ? Number(text) : undefined;

export function viewIn(param: (name: string) => string | null, { ids }: Subject): View {
  const cell = wholeNumber(param("cell"));
  const usual = ids.length > 1 && cell === undefined ? "disagreement" : undefined;
  const asked = param("verdict") || usual;
  const verdict = VERDICTS.find((each) => each === asked);
  return { verdict, search: (param("search") ?? "").slice(0, 1000), cell };
}

export const apiUrl = (what: "tables" | "cells", subject: Subject, query: Changes) => {
  const { slug, document, version, ids } = subject;
  const base = { document, version, ids: ids.join(",") };
  return withQuery(`/api/v1/benchmarks/${slug}/${what}`, base, query);
};

export const cellQuery = (around: number) => ({ around, expand: true, offset: 0, limit: 1 });
