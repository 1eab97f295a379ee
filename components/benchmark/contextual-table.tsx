import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { CONTEXTUAL_TABLE } from "@/lib/benchmarks/published/contextual";
import { count } from "@/lib/display";

export function ContextualTable() {
  const { source, link, columns, rows } = CONTEXTUAL_TABLE;
  const note = (
    <>
      Documents valid and fields passed, from <a href={link}>{source}</a>. That table divides by
      every schema key, while a list is one field here, so the two cannot be ranked together.
    </>
  );
  return (
    <Section title="Reported by its authors" note={note}>
      <div className="max-w-4xl">
        <Table
          label="Figures reported by the authors"
          head={["Model", ...columns.map(({ name, of }) => `${name}, of ${count(of)}`)]}
        >
          {rows.map(({ system, counts }) => (
            <tr key={system}>
              <th scope="row" className="text min-w-36">
                {system}
              </th>
              {counts.map((value, at) => (
                <td key={at}>{value}</td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Section>
  );
}
