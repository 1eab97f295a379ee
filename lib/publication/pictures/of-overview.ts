import { longDay, plural, wholePercent } from "../../display";
import { readOverview } from "../../leaderboard/overview/read-overview";
import { leadSentence } from "../../leaderboard/overview/sentences";
import { PICTURE_ROWS, type Picture } from "./types";

/** The overview's picture, which also serves every page that has none of its own. */
export async function overviewPicture(): Promise<Picture> {
  const overview = await readOverview();
  const leaders = overview.rows.filter(({ rivalsBeaten }) => rivalsBeaten !== null);
  const days = overview.columns.flatMap(({ date }) => date?.day ?? []).sort();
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
    date: days.length ? `Newest figures: ${longDay(days.at(-1)!)}` : "",
    interest: days.length ? leadSentence(overview) : undefined,
  };
}
