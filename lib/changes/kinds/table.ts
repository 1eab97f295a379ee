import { PUBLIC_BOARDS, publicBoard } from "../../benchmarks/published/boards";
import { earlierTableOf, type ReportedTable } from "../../benchmarks/reported";
import { plural } from "../../display";
import { UserError } from "../../errors";
import { db } from "../../store/client";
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

const TELLING_ROWS = 10;

/** The official board that has most of a long table's systems, if it is of another size. */
async function otherHomeOf({ results }: ReportedTable, slug: string, size: number | undefined) {
  if (results.length < TELLING_ROWS) return undefined;
  const system = { in: results.map((each) => each.system) };
  for (const board of PUBLIC_BOARDS) {
    if (!board.table || board.slug === slug || board.documents === size) continue;
    const where = { system, benchmark: { slug: board.slug } };
    if (2 * (await db().reportedResult.count({ where })) > results.length) return board;
  }
}

/** An earlier release kept a bundled table without its rules and its date. */
async function earlierTable({ id, slug }: Benchmark): Promise<ReportedTable | undefined> {
  const kept = await earlierTableOf(id);
  const bundled = publicBoard(slug)?.reported;
  return kept && !kept.checked && kept.source === bundled?.source ? bundled : kept;
}

export async function replaceTable(
  { benchmark, documents }: Planning,
  request: RequestOf<"table">,
): Promise<Revision> {
  const table = request.table ?? (await earlierTable(benchmark));
  if (!table) throw new UserError("conflict", "This board has no earlier table to put back.");
  if (request.table) checkTableFits(benchmark, table);

  const size = documents.length || publicBoard(benchmark.slug)?.documents;
  const home = request.table && (await otherHomeOf(table, benchmark.slug, size));
  if (home && !publicBoard(benchmark.slug)?.table)
    throw new UserError(
      "bad_input",
      `This looks like the table of ${home.name} (${home.slug}), whose documents are not those of ${benchmark.name}.`,
    );
  const stated = wholesOf(table).flatMap((whole) => whole.documents ?? []);
  const warnings =
    size && stated.length && !stated.includes(size)
      ? [`The table is about ${plural(stated[0]!, "document")}, and this board has ${size}.`]
      : [];
  const note = request.table ? `Reported figures from ${table.source}` : "The earlier table";
  return { note, table, warnings };
}
