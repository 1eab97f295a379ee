import { withQuery } from "@/components/ui/url";
import type { ShownChange } from "@/lib/changes/read";

type Placed = Pick<ShownChange, "id" | "slug" | "kind" | "benchmark" | "request">;

/** The page that a change is asked for on. */
export function originOf({ slug, benchmark, request }: Placed): string {
  const base = `/benchmarks/${slug}`;
  switch (request.kind) {
    case "documents":
      return benchmark ? `${base}/documents` : "/test";
    case "removal":
    case "sorting":
      return `${base}/documents`;
    case "rules":
    case "schema":
      return `${base}/rules`;
    case "values":
      return `${base}/truth/values`;
    case "decisions":
    case "comparison":
      return `${base}/truth`;
    case "listing":
      return `/benchmarks/${request.from}/manage`;
    default:
      return "/admin#imports";
  }
}

/** Where its plan is shown, if that is beside the form that it came from. */
export function besideForm(change: Placed): string | undefined {
  const { id, request } = change;
  const query = {
    documents: {},
    rules: {},
    schema: request.kind === "schema" && {
      set: request.set,
      view: request.rows ? undefined : "json",
    },
    values: { id: request.kind === "values" ? request.corrections?.[0]?.document : undefined },
  }[request.kind as string];
  return query ? withQuery(originOf(change), query, { change: id }) : undefined;
}

/** Where to go once it has been applied. */
export function destinationOf({ id, slug, kind, benchmark }: Placed, document?: string): string {
  const base = `/benchmarks/${slug}`;
  if (kind === "values") return withQuery(`${base}/truth/values`, { id: document, saved: id });
  if (kind === "documents" && benchmark?.id === id) return `${base}/rules`;
  if (kind === "documents" || kind === "removal" || kind === "sorting") return `${base}/documents`;
  return kind === "import" ? `${base}/about` : base;
}
