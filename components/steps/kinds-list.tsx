import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import type { FieldSet } from "@/lib/benchmarks/field-sets";
import { count, plural } from "@/lib/display";

export function KindsList({ slug, sets }: { slug: string; sets: FieldSet[] }) {
  if (!sets.some(({ kind }) => kind)) return null;
  return (
    <Section title="Kinds of document">
      <Table label="Kinds of document" head={["Kind", "Documents", "Fields"]}>
        {sets.map(({ id, label, documents, schemaKeys }) => (
          <tr key={id}>
            <th scope="row" className="wrap-anywhere">
              {label}
            </th>
            <td>{documents.length ? count(documents.length) : "None yet"}</td>
            <td>
              <Link href={withQuery(`/benchmarks/${slug}/rules`, { set: id })} className="link">
                {schemaKeys ? plural(schemaKeys, "field") : "Name them"}
              </Link>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
