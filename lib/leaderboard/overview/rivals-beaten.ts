import { groupBy } from "../../group-by";
import { average } from "../../stats/sample";

/** With fewer, the figure would only repeat one company's ranking. */
export const MIN_PUBLISHERS = 2;

export interface Placing {
  publisher: string;
  rank: number;
  of: number;
  /** The product's own maker publishes the board. */
  own: boolean;
}

export const shareBeaten = ({ rank, of }: Pick<Placing, "rank" | "of">) =>
  of > 1 ? (of - rank) / (of - 1) : 0;

/**
 * The share of its rivals that a product beats on others' boards. Each publisher has one say,
 * however many boards it has. A board with no rival on it says nothing.
 */
export function rivalsBeaten(placings: Placing[]) {
  const telling = placings.filter(({ own, of }) => !own && of > 1);
  const byPublisher = [...groupBy(telling, ({ publisher }) => publisher).values()];
  const shares = byPublisher.map((boards) => average(boards.map(shareBeaten)));
  return {
    rivalsBeaten: shares.length >= MIN_PUBLISHERS ? average(shares) : null,
    publishers: shares.length,
  };
}
