import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { plural } from "@/lib/display";
import type { Table } from "@/lib/leaderboard/overview/tables";
import { type Term, Terms } from "../ui/terms";
import { tableHref } from "./links";

function termOf(table: Table): Term {
  const facts = [
    publicBoard(table.slug)?.interest ?? `Published by ${table.publisher}.`,
    table.documents && `It has ${plural(table.documents, "document")}.`,
    table.standings.table?.rules?.measure,
    table.date?.text,
    table.which === "scored" &&
      "This column follows this site’s rules, and holds only the systems that its authors’ table lacks.",
  ];
  const label = (
    <Link href={tableHref(table)} className="link">
      {table.name}
    </Link>
  );
  return { label, help: facts.filter(Boolean).join(" ") };
}

export function Sources({ columns }: { columns: Table[] }) {
  return (
    <Section id="sources" title="Who made each benchmark, and when">
      <Terms terms={columns.map(termOf)} />
    </Section>
  );
}
