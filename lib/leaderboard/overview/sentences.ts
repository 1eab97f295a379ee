import { listed, longDay, plural, wholePercent } from "../../display";
import { groupBy } from "../../group-by";
import { isOwnBoard } from "../systems/describe";
import type { Overview, Row } from "./read-overview";
import { MIN_PUBLISHERS } from "./rivals-beaten";
import type { Table } from "./tables";

const leadersOf = ({ rows }: Overview, table: Table) =>
  rows.filter(({ cells }) => cells.some((cell) => cell.table === table && cell.rank === 1));

/** What an account says of its maker is not enough to be named here. */
function ledByOwn(overview: Overview): Table[] {
  return overview.columns.filter((table) => {
    const leaders = leadersOf(overview, table);
    const isOwn = ({ product }: Row) => !product.isClaimed && isOwnBoard(product, table.slug);
    return table.which !== "scored" && leaders.length > 0 && leaders.every(isOwn);
  });
}

/** What the overview opens with. */
export function leadSentence(overview: Overview): string {
  const names = ledByOwn(overview).map(({ name }) => name);
  const boards = new Set(overview.columns.map(({ slug }) => slug)).size;
  if (!names.length) return `Here is each system on ${plural(boards, "public benchmark")}.`;
  const led = names.length > 1 ? "are each led by their" : "is led by its";
  return `${listed(names)} ${led} maker’s own product.`;
}

/** How the winners of the first board, and of each that its maker leads, do on others' boards. */
export function winnersElsewhere(overview: Overview) {
  const tables = new Set([...overview.columns.slice(0, 1), ...ledByOwn(overview)]);
  return [...tables].flatMap((table) => {
    const elsewhere = ({ cells }: Row) => {
      const others = cells.filter(({ publisher }) => publisher !== table.publisher);
      return listed(others.map((cell) => `${cell.rank} of ${cell.of} on ${cell.table.name}`));
    };
    const leaders = leadersOf(overview, table);
    return [...groupBy(leaders, elsewhere)].map(([ranks, rows]) => {
      const names = rows.map(({ product }) => product.title);
      const who = `${leaders.length > 1 ? "joint " : ""}${names.length > 1 ? "winners" : "winner"}`;
      const verb = names.length > 1 ? "are" : "is";
      return {
        subject: `${table.name}’s ${who}, ${listed(names)},`,
        result: `${verb} ${ranks || "ranked by no other publisher"}.`,
      };
    });
  });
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
  const [from, to] = [days[0]!, days.at(-1)!].map(longDay);
  return from === to
    ? `The figures are as of ${from}.`
    : `The figures were published or read between ${from} and ${to}.`;
}
