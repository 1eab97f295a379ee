import { withQuery, type Changes } from "@/components/ui/url";

/** A run, and what its links keep of the view: the version, the slice and the time limit. */
export interface RunPlace {
  id: string;
  query: Changes;
}

export const mistakesHref = ({ id, query }: RunPlace, filter: Changes = {}) =>
  withQuery(`/submissions/${id}/mistakes`, query, filter);

export function cellHref({ id, query }: RunPlace, place: { document: string; cell: number }) {
  const { version, untimed } = query;
  const view = { id: place.document, verdict: "faulty", cell: place.cell, version, untimed };
  return withQuery(`/submissions/${id}/document`, view);
}
