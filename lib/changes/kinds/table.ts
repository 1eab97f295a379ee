import { PUBLIC_BOARDS, publicBoard } from "../../benchmarks/published/boards";
import { earlierTableOf, type ReportedTable } from "../../benchmarks/reported";
import { plural } from "../../display";
import { UserError } from "../../errors";
import type { Benchmark } from "../../store/generated/client";
import type { Planning, RequestOf, Revision } from "../types";

const wholesOf = ({ results }: ReportedTable) => results.map(({ slices }) => slices[""] ?? {});

/** Refuses a table that is plainly another board's. */
export function checkTableFits(
  { slug, name, rankBy }: Pick<Benchmark, "slug" | "name" | "rankBy">,
  table: ReportedTable,
): void {
  const hasPerfect = wholesOf(table).some(({ perfectRate }) => typeof perfectRate === "number");
  const own = hasPerfect ? "perfectRate" : undefined;
  const home = PUBLIC_BOARDS.find((board) => board.table && board.rankBy === own)!;
  if (publicBoard(slug)?.table && home.slug !== slug)
    throw new UserError(
      "bad_input",
      `This table has the columns of ${home.table!.path}, which belongs to ${home.name} (${home.slug}), and not to ${name}.`,
    );
  if (rankBy === "perfectRate" && !hasPerfect)
    throw new UserError(
      "bad_input",
      `${name} is ranked by perfect documents, and this table gives no Perfect_Documents.`,
    );
}

export async function replaceTable(
  { benchmark, documents }: Planning,
  request: RequestOf<"table">,
): Promise<Revision> {
  const table = request.table ?? (await earlierTableOf(benchmark.id));
  if (!table) throw new UserError("conflict", "This board has no earlier table to put back.");
  if (request.table) checkTableFits(benchmark, table);

  const size = documents.length || publicBoard(benchmark.slug)?.documents;
  const stated = wholesOf(table).flatMap((whole) => whole.documents ?? []);
  const warnings =
    size && stated.length && !stated.includes(size)
      ? [`The table is about ${plural(stated[0]!, "document")}, and this board has ${size}.`]
      : [];
  return { note: `Reported figures from ${table.source || "nowhere"}`, table, warnings };
}
