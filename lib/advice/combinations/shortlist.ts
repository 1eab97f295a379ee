import { costDoubt, isPartial, pricePerPage } from "../../leaderboard/rankings/entries";
import type { Standings } from "../../leaderboard/rankings/standings";
import type { Run } from "../../leaderboard/scores/runs";

/** A system further behind the best than this would mostly raise false alarms. */
const MOST_BEHIND = 0.15;

/** Six systems make 35 combinations, five 20 and four 10, each of which reads every value. */
const sizeFor = (values: number) => (values <= 100_000 ? 6 : values <= 250_000 ? 5 : 4);

/**
 * The runs worth combining, most accurate first: in turn the most accurate and the cheapest that
 * are left. It goes by the whole board, so that one trial serves every slice and every buyer.
 */
export function shortlistOf(standings: Standings): Run[] {
  const ranking = standings.overall;
  const whole = ranking.entries
    .filter((entry) => ranking.runOf(entry) && !isPartial(entry) && !entry.tuned)
    .sort((a, b) => b.valueF1! - a.valueF1!);
  const priced = whole.filter((entry) => !costDoubt(entry));
  const usable = priced.length > 1 ? priced : whole;
  const near = usable.filter(({ valueF1 }) => valueF1! >= usable[0]!.valueF1! - MOST_BEHIND);
  if (near.length < 2) return [];

  const cheap =
    usable === priced ? near.toSorted((a, b) => pricePerPage(a) - pricePerPage(b)) : near;
  const values = ranking.runOf(near[0]!)!.figures.expected.reduce((all, each) => all + each, 0);
  const inTurn = new Set(near.flatMap((entry, at) => [entry, cheap[at]!]));
  const picked = [...inTurn].slice(0, sizeFor(values));
  return near.filter((entry) => picked.includes(entry)).map((entry) => ranking.runOf(entry)!);
}

/** Every pair and every triple of so many, each in rising order. */
export function pairsAndTriples(count: number): number[][] {
  const places = Array.from({ length: count }, (_, at) => at);
  const extended = (sets: number[][]) =>
    sets.flatMap((set) => places.slice(set.at(-1)! + 1).map((next) => [...set, next]));
  const pairs = extended(places.map((at) => [at]));
  return [...pairs, ...extended(pairs)];
}
