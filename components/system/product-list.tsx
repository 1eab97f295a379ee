import { systemHref } from "@/components/board/links";
import { Link } from "@/components/ui/link";
import { column, Table } from "@/components/ui/table";
import type { Group } from "@/lib/benchmarks/products/find";
import { onDate } from "@/lib/leaderboard/rankings/dates";
import type { Cell, Overview } from "@/lib/leaderboard/overview/read-overview";
import { ProductName } from "./product-name";

function Ranks({ cells }: { cells: Cell[] }) {
  return (
    <ul className="flex flex-wrap gap-1">
      {cells.map(({ table, entry, rank, own }) => (
        <li key={table.key}>
          <Link
            href={systemHref(entry.systemSlug, table.slug, table.which)}
            className="quiet-link inline-block rounded-md bg-wash px-2 py-1 text-xs"
          >
            {table.name} <b className="whitespace-nowrap">{`${rank} of ${table.size}`}</b>
            {own && <span className="whitespace-nowrap text-warn"> · own test</span>}
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function ProductList({ products, overview }: { products: Group[]; overview: Overview }) {
  const cells = new Map(overview.rows.map((row) => [row.product.id, row.cells]));
  const head = ["System", column("Underlying model", "text wide"), column("Best ranks", "text")];
  return (
    <Table label="Systems" head={head}>
      {products.map((product) => (
        <tr key={product.id}>
          <th scope="row" className="max-sm:w-1/2">
            <ProductName product={product} />
          </th>
          <td className="text wide wrap-anywhere">
            {product.model}
            {product.releaseDate && (
              <span className="aside block">released {onDate(product.releaseDate)}</span>
            )}
          </td>
          <td className="text sm:w-1/2">
            {cells.has(product.id) ? (
              <Ranks cells={cells.get(product.id)!} />
            ) : (
              <span className="aside">No rank in the overview</span>
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}
