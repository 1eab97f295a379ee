import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import { withQuery, type Changes } from "@/components/ui/url";

/** A map's keys and undeclared ones have no name in the schema to search for. */
export const searchFor = (field: string) => field.replace(/\.?\*.*|^\(.*/s, "");

/** A field's name, leading to its cells on a document's page. */
export function FieldLink({ field, path, query }: { field: string; path: string; query: Changes }) {
  const search = searchFor(field);
  return (
    <Link href={withQuery(path, { verdict: "faulty", search }, query)} className="link">
      <code>{breakable(field)}</code>
    </Link>
  );
}
