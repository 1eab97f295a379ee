// Every product on every public board. It is the same for all viewers, and reads nothing private.
import { listedBenchmarks } from "../../accounts/access";
import { VISITOR } from "../../accounts/viewer";
import { listProducts, type Group } from "../../benchmarks/products/find";
import { officialFirst, STARTER } from "../../benchmarks/published/boards";
import { cacheOf } from "../../runtime/cache";
import { groupBy } from "../../group-by";
import { comparable } from "../../stats/ranks";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import type { Entry } from "../rankings/entries";
import { isOwnBoard } from "../systems/describe";
import { rivalsBeaten, shareBeaten, type Placing } from "./rivals-beaten";
import { tablesOf, type Table } from "./tables";

/** A product's best configuration on a board. */
export interface Cell extends Placing {
  table: Table;
  product: Group;
  entry: Entry;
  score: number;
}

export interface Row {
  product: Group;
  /** At most one for each board, in the boards' order. */
  cells: Cell[];
  rivalsBeaten: number | null;
  /** How many publishers, other than its maker, rank it. */
  publishers: number;
}

export interface Overview {
  /** Those that have a cell. */
  columns: Table[];
  tables: Table[];
  rows: Row[];
  /** By the address of any of its systems. */
  products: Map<string, Group>;
}

/** Best first. */
function cellsOn(table: Table, products: Overview["products"]): Cell[] {
  return table.ranking.entries.flatMap((entry) => {
    const product = products.get(entry.systemSlug);
    if (!product || entry.tuned) return [];
    const { slug, publisher, figure, size } = table;
    const placing = { publisher, rank: entry.rank!, of: size, own: isOwnBoard(product, slug) };
    return { ...placing, table, product, entry, score: entry[figure]! };
  });
}

function rowOf(all: Cell[]): Row {
  const cells = [...groupBy(all, ({ table }) => table.slug).values()].map((each) => each[0]!);
  return { product: cells[0]!.product, cells, ...rivalsBeaten(cells) };
}

const bestShare = ({ cells }: Row) => Math.max(...cells.map(shareBeaten));

/** Those with no figure follow, by their best place on any board. */
function order(a: Row, b: Row): number {
  return (
    comparable(b.rivalsBeaten ?? -1) - comparable(a.rivalsBeaten ?? -1) ||
    bestShare(b) - bestShare(a) ||
    b.cells.length - a.cells.length ||
    a.product.title.localeCompare(b.product.title, "en")
  );
}

async function makeOverview(benchmarks: Benchmark[]): Promise<Overview> {
  const tables: Table[] = [];
  for (const benchmark of benchmarks) tables.push(...(await tablesOf(benchmark)));
  const groups = await listProducts();
  const products = new Map(
    groups.flatMap((product) => product.systems.map(({ slug }) => [slug, product] as const)),
  );
  const cells = tables.flatMap((table) => cellsOn(table, products));
  const rows = [...groupBy(cells, ({ product }) => product.id).values()].map(rowOf).sort(order);
  const used = new Set(rows.flatMap((row) => row.cells.map(({ table }) => table)));
  return { columns: tables.filter((table) => used.has(table)), tables, rows, products };
}

const cached = cacheOf<Overview>("overview", 1);

/** The starter is left out: its documents are made up, for trying an upload. */
export async function readOverview(): Promise<Overview> {
  const benchmarks = await db().benchmark.findMany({
    where: { ...listedBenchmarks(VISITOR), slug: { not: STARTER } },
    orderBy: { name: "asc" },
  });
  const revisions = benchmarks.map(({ id, revision }) => [id, revision]);
  return cached(revisions, () => makeOverview(officialFirst(benchmarks)));
}
