import type { Viewer } from "../../accounts/viewer";
import { findProduct } from "../../benchmarks/products/find";
import { publicBoard } from "../../benchmarks/published/boards";
import { longDay, percent, plural, wholePercent } from "../../display";
import { readOverview } from "../../leaderboard/overview/read-overview";
import { leadSentence, standingSentence } from "../../leaderboard/overview/sentences";
import type { Table } from "../../leaderboard/overview/tables";
import { METRICS } from "../../leaderboard/scores/figures";
import { standingNote } from "../../leaderboard/systems/describe";
import { PICTURE_ROWS, type Picture } from "./types";

function dateOfAll(tables: Table[]): string {
  const days = tables.flatMap(({ date }) => date?.day ?? []).sort();
  return days.length ? `Published or read by ${longDay(days.at(-1)!)}` : "";
}

/** The overview's picture, which also serves every page that has none of its own. */
export async function overviewPicture(): Promise<Picture> {
  const overview = await readOverview();
  const leaders = overview.rows.filter(({ rivalsBeaten }) => rivalsBeaten !== null);
  return {
    title: "All benchmarks in one view",
    subtitle: leaders.length
      ? "The share of its rivals that each system beats, on other makers’ benchmarks."
      : "Rankings for schema-guided document extraction.",
    rows: leaders.slice(0, PICTURE_ROWS).map(({ product, rivalsBeaten, publishers }) => ({
      name: product.title,
      aside: plural(publishers, "publisher"),
      value: wholePercent(rivalsBeaten!),
    })),
    date: dateOfAll(overview.columns),
    interest: overview.rows.length ? leadSentence(overview) : undefined,
  };
}

/** A product on each public board. */
export async function productPicture(viewer: Viewer, slug: string): Promise<Picture> {
  const { product } = await findProduct(viewer, slug);
  const row = (await readOverview()).rows.find((each) => each.product.id === product.id);
  const cells = row?.cells.slice(0, PICTURE_ROWS) ?? [];
  const caveats = cells.map(({ table: { slug, name } }) => {
    const caveat = publicBoard(slug)?.caveat;
    return caveat && `${name}: ${caveat}`;
  });
  return {
    title: product.title,
    subtitle: row ? "Its best configuration on each benchmark." : "A document extraction system.",
    rows: cells.map(({ table, entry, rank, of, own, score }) => ({
      name: `${table.name}, ${METRICS[table.figure].label.toLowerCase()}`,
      aside: [own && "own test", standingNote(entry), `${rank} of ${of}`]
        .filter(Boolean)
        .join(", "),
      value: percent(score),
    })),
    date: dateOfAll(cells.map(({ table }) => table)),
    interest: caveats.find(Boolean) ?? (row && standingSentence(row)),
  };
}
