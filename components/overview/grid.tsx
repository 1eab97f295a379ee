import { systemHref } from "@/components/board/links";
import { seriesOfKind } from "@/components/charts/colour";
import { ProductName } from "@/components/system/product-name";
import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import { ScoreBar } from "@/components/ui/score-bar";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { percent, plural, wholePercent } from "@/lib/display";
import type { Cell, Row } from "@/lib/leaderboard/overview/read-overview";
import { shareBeaten } from "@/lib/leaderboard/overview/rivals-beaten";
import type { Table } from "@/lib/leaderboard/overview/tables";
import { partialNote } from "@/lib/leaderboard/rankings/entries";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { configurationText, kindOfProduct, standingNote } from "@/lib/leaderboard/systems/describe";
import { tableHref } from "./links";

const figureName = ({ figure }: Table) => METRICS[figure].label.toLowerCase();

function Place({ cell }: { cell: Cell }) {
  const { table, product, entry, score, rank, of, own } = cell;
  const depth = { "--depth": `${Math.round(5 + 37 * shareBeaten(cell) ** 2)}%` };
  const about = [
    standingNote(entry),
    entry.sawAnswers && "had seen the answers",
    partialNote(entry),
    configurationText(table.slug, entry, product),
  ];
  const text = about.filter(Boolean).join(" · ");
  return (
    <td>
      <Link
        href={systemHref(entry.systemSlug, table.slug, table.which)}
        className={own ? "own" : undefined}
        style={depth as object}
      >
        <span className="board">{table.name}</span>
        <b>
          {percent(score)}
          {table.figure !== "valueF1" && <span className="figure"> {figureName(table)}</span>}
        </b>
        <span>
          {own && "own test · "}
          <span className="whitespace-nowrap">{`${rank} of ${of}`}</span>
        </span>
        {text && <small>{text.includes("_") ? breakable(text) : text}</small>}
      </Link>
    </td>
  );
}

function Beaten({ row: { product, rivalsBeaten, publishers } }: { row: Row }) {
  if (rivalsBeaten === null) return <td />;
  return (
    <td className="beaten">
      <span>
        <span className="aside lg:hidden">beats</span>
        <b>{wholePercent(rivalsBeaten)}</b>
        <span className="aside lg:hidden">of rivals</span>
        <ScoreBar score={rivalsBeaten} series={seriesOfKind(kindOfProduct(product))} />
      </span>
      <span className="aside">{plural(publishers, "publisher")}</span>
    </td>
  );
}

function ProductRow({ row, columns }: { row: Row; columns: Table[] }) {
  return (
    <tr>
      <th scope="row">
        <ProductName product={row.product} />
      </th>
      <Beaten row={row} />
      {columns.map((table) => {
        const cell = row.cells.find((each) => each.table === table);
        return cell ? <Place key={table.key} cell={cell} /> : <td key={table.key} />;
      })}
    </tr>
  );
}

/** Products against boards. On a narrow screen each row becomes a block of its own cells. */
export function Grid({ rows, columns }: { rows: Row[]; columns: Table[] }) {
  const shown = columns.filter((table) =>
    rows.some(({ cells }) => cells.some((cell) => cell.table === table)),
  );
  const ordered = rows.filter(({ rivalsBeaten }) => rivalsBeaten !== null);
  const rest = rows.filter(({ rivalsBeaten }) => rivalsBeaten === null);
  const list = (some: Row[]) =>
    some.map((row) => <ProductRow key={row.product.id} row={row} columns={shown} />);
  return (
    // A header cannot stay in view inside a box that scrolls, so only a very wide table gets one.
    <div className={shown.length > 7 ? "overflow-x-auto" : undefined}>
      <table className="overview" aria-label="Every system on every benchmark">
        <thead>
          <tr>
            <th scope="col">System</th>
            <th scope="col">
              Rivals beaten
              <span>on others’ benchmarks</span>
            </th>
            {shown.map((table) => (
              <th key={table.key} scope="col">
                <Link href={tableHref(table)} className="quiet-link">
                  {table.name}
                </Link>
                <span>by {table.publisher}</span>
                <span>{figureName(table)}</span>
              </th>
            ))}
          </tr>
        </thead>
        {ordered.length > 0 && <tbody>{list(ordered)}</tbody>}
        {rest.length > 0 && (
          <tbody>
            <tr>
              <th scope="rowgroup" colSpan={shown.length + 2} className="group">
                Not ordered: ranked by fewer than two other publishers.{" "}
                <span>They are listed by their best place on any benchmark.</span>
              </th>
            </tr>
            {list(rest)}
          </tbody>
        )}
      </table>
      {shown.map(({ key, slug, name }) => {
        const caveat = publicBoard(slug)?.caveat;
        return (
          caveat && (
            <p key={key} className="aside pt-2">
              {name}: {caveat}
            </p>
          )
        );
      })}
    </div>
  );
}
