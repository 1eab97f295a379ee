import type { BoardProps } from "@/components/board/props";
import { withQuery } from "@/components/ui/url";
import { embedPath, type EmbedPart } from "@/lib/runtime/embedding";
import { escapeXml } from "@/lib/formats/exports/xml";
import { boardQuerySchema } from "@/lib/leaderboard/rankings/query";
import { chartAxesOf } from "@/lib/leaderboard/views/chart";
import { siteUrl } from "@/lib/runtime/site-url";
import { EmbedButton } from "./embed-button";

export const EMBEDDED_ROWS = 10;

/** In pixels. A frame cannot size itself, so what does not fit scrolls inside it. */
const ROW_HEIGHT = 52;
const AROUND_ROWS = 220;
const CHART_HEIGHT = 560;

/** What its reader typed of their own spending is no part of the view. */
const PERSONAL = ["budget", "volume"];

/** The code that puts a public board's view into another site. */
export function EmbedMenu({ board, here }: BoardProps) {
  const { benchmark, matching, slice } = board;
  if (benchmark.visibility !== "public" || !matching.length) return null;
  const view = Object.entries(here.query).filter(
    ([name]) => Object.hasOwn(boardQuerySchema.shape, name) && !PERSONAL.includes(name),
  );
  // A board may come to open on its other table.
  const table = board.scored.apart && (board.showsPaper ? "paper" : "scored");
  function snippetOf(part: EmbedPart, label: string, height: number) {
    const path = embedPath(benchmark.slug, part);
    const url = siteUrl(withQuery(path, Object.fromEntries(view), { tag: slice.tags, table }));
    const title = escapeXml(`${benchmark.name}: ranking ${part}`);
    const html = `<iframe src="${escapeXml(url)}" title="${title}" width="100%" height="${height}" loading="lazy" style="border: 1px solid #8884; border-radius: 12px; box-sizing: border-box"></iframe>`;
    return { label, url, html };
  }
  const rows = Math.min(matching.length, EMBEDDED_ROWS);
  const snippets = [snippetOf("table", "Table", AROUND_ROWS + rows * ROW_HEIGHT)];
  if (chartAxesOf(board)) snippets.push(snippetOf("chart", "Chart", CHART_HEIGHT));
  return <EmbedButton snippets={snippets} />;
}
