import { count, listed, plural, wholePercent } from "../../display";
import { onDate } from "../rankings/dates";
import type { Overview, Row } from "./read-overview";
import { MIN_PUBLISHERS } from "./rivals-beaten";

/** What the overview opens with. What an account says of its maker is not enough to be named. */
export function leadSentence({ columns, rows }: Overview): string {
  const boards = new Set(columns.map(({ slug }) => slug)).size;
  const cells = rows.flatMap((row) => row.cells);
  const ledByOwn = columns.filter((table) => {
    const leaders = cells.filter((cell) => cell.table === table && cell.rank === 1);
    const isOwn = leaders.every(({ own, product }) => own && !product.isClaimed);
    return table.which !== "scored" && leaders.length > 0 && isOwn;
  });
  if (!ledByOwn.length) return `Here is each system on ${plural(boards, "public benchmark")}.`;
  const names = listed(ledByOwn.map(({ name }) => name));
  const led = ledByOwn.length > 1 ? "are each led by their" : "is led by its";
  return `${count(ledByOwn.length)} of ${plural(boards, "benchmark")} ${led} maker’s own product: ${names}.`;
}

/** How a product does on others' boards. */
export function standingSentence({ rivalsBeaten, publishers, product }: Row): string {
  const others = product.maker ? " other than its maker" : "";
  if (rivalsBeaten !== null)
    return `It beats ${wholePercent(rivalsBeaten)} of its rivals, on the benchmarks of ${publishers} publishers${others}.`;
  const who = publishers ? "Only one publisher" : "No publisher";
  return `${who}${others} ranks it, and it takes ${MIN_PUBLISHERS} to say whether a result holds elsewhere.`;
}

export function datesSentence({ columns }: Overview): string {
  const days = columns.flatMap(({ date }) => date?.day ?? []).sort();
  if (!days.length) return "";
  const [from, to] = [days[0]!, days.at(-1)!].map((day) => onDate(day).slice("on ".length));
  return from === to
    ? `The figures are as of ${from}.`
    : `The figures were published or read between ${from} and ${to}.`;
}
