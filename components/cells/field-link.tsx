import { Link } from "@/components/ui/link";
import { withQuery, type Changes } from "@/components/ui/url";

/** A field's name, leading to its cells on a document's page. */
export function FieldLink({ field, path, query }: { field: string; path: string; query: Changes }) {
  // A map's keys and undeclared ones have no name in the schema to search for.
  const search = field.replace(/\.?\*.*|^\(.*/s, "");
  return (
    <Link href={withQuery(path, { verdict: "faulty", search }, query)} className="link">
      <code>{field}</code>
    </Link>
  );
}
