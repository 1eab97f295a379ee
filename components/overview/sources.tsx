import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { plural } from "@/lib/display";
import type { Table } from "@/lib/leaderboard/overview/tables";
import { tableHref } from "./links";

export function Sources({ columns }: { columns: Table[] }) {
  return (
    <Section id="sources" title="Who made each benchmark, and when">
      <dl className="space-y-2.5">
        {columns.map((table) => {
          const board = publicBoard(table.slug);
          const facts = [
            board?.interest ?? `Published by ${table.publisher}.`,
            table.documents && `It has ${plural(table.documents, "document")}.`,
            table.standings.table?.rules?.measure,
            table.date?.text,
            table.which === "scored" &&
              "This column follows this site’s rules, and holds only the systems that its authors’ table lacks.",
          ];
          return (
            <div key={table.key} className="grid gap-x-6 wrap-anywhere sm:grid-cols-[13rem_1fr]">
              <dt className="font-medium">
                <Link href={tableHref(table)} className="link">
                  {table.name}
                </Link>
              </dt>
              <dd className="max-w-3xl">{facts.filter(Boolean).join(" ")}</dd>
            </div>
          );
        })}
      </dl>
    </Section>
  );
}
