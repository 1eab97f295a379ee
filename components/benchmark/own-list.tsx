import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { count, day } from "@/lib/display";
import type { listOwnBenchmarks } from "@/lib/benchmarks/list-own";

const inMb = (bytes: number) => count(Math.ceil(bytes / (1 << 20)));

export function OwnList({
  benchmarks,
  bytes,
  maxBytes,
}: Awaited<ReturnType<typeof listOwnBenchmarks>>) {
  if (!benchmarks.length) return null;
  return (
    <Section
      title="Your benchmarks"
      note={bytes > 0 && `They take ${inMb(bytes)} of your ${inMb(maxBytes)} MB.`}
    >
      <Table label="Your benchmarks" head={["Name", "Documents", "Systems", "Made"]}>
        {benchmarks.map(({ slug, name, owner, documents, systems, createdAt }) => (
          <tr key={slug}>
            <th scope="row" className="wrap-anywhere">
              <Link href={`/benchmarks/${slug}`} className="link font-medium">
                {name}
              </Link>{" "}
              {owner && <span className="aside">from {owner}</span>}
            </th>
            <td>{count(documents)}</td>
            <td>{count(systems)}</td>
            <td>{day(createdAt)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
