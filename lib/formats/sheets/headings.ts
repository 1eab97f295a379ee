// Which field each of a sheet's headings stands for.
import type { Branch } from "../../scoring";
import { isActual, isNameOf, NAME_KEYS } from "../entries/key-names";
import type { FormatContext } from "../entries/types";
import { RECORD_KEYS, USAGE_KEYS } from "../predictions/answer/beside";
import { fieldGuesser, fieldOf, plainName, targetOf, type Target } from "./columns";

export type Naming = Pick<FormatContext, "side" | "idKey" | "answerPath">;

export interface Heading extends Target {
  /** Which of two columns for one field counts: the lower. */
  rank: number;
  isGuessed: boolean;
}

const NAME_HEADINGS = new Set(NAME_KEYS.map(plainName));
const USAGE_HEADINGS = new Map([...RECORD_KEYS, ...USAGE_KEYS].map((key) => [plainName(key), key]));

export const isNameHeading = (heading: string, { idKey }: Naming) =>
  idKey ? plainName(heading) === plainName(idKey) : NAME_HEADINGS.has(plainName(heading));

/** The key of a record that a heading stands for, such as `cost_usd`. */
export const recordKeyOf = (heading: string) => USAGE_HEADINGS.get(plainName(heading));

/** `expected.total` and `Total (expected)` are each a mark and a field. */
function* marksOf(heading: string): Iterable<{ mark: string; rest: string }> {
  for (const { 0: gap, index } of heading.slice(0, 200).matchAll(/[\s._:(-]+/g)) {
    const before = heading.slice(0, index);
    const after = heading.slice(index + gap.length).replace(/\)$/, "");
    yield { mark: before, rest: after };
    yield { mark: after, rest: before };
  }
}

/** A sheet may hold both sides, so a column that is marked as this side's wins over a bare one. */
export function headingReader(root: Branch[], naming: Naming, headings: string[] = []) {
  const { side, answerPath } = naming;
  const guess = fieldGuesser(root);
  const isOwn = (mark: string) =>
    answerPath ? plainName(mark) === plainName(answerPath) : isNameOf(side, mark, headings);

  return (heading: string): Heading | undefined => {
    const target = targetOf(heading, root);
    if (target) return { ...target, rank: 1, isGuessed: false };
    if (isNameHeading(heading, naming)) return undefined;
    const guessed = guess(heading);
    if (guessed) return { ...guessed, rank: 2, isGuessed: true };
    for (const { mark, rest } of marksOf(heading)) {
      const marked = isOwn(mark) ? (targetOf(rest, root) ?? guess(rest)) : undefined;
      // `actual_date` is as likely another date as the right one.
      const rank = isActual(mark) && !answerPath ? 2 : 0;
      if (marked) return { ...marked, rank, isGuessed: true };
    }
  };
}

/** Of columns for one field, those that are outranked count for nothing. */
export function withoutOutranked<T extends Heading>(headings: T[]): T[] {
  const best = new Map<string, number>();
  for (const { steps, rank } of headings)
    best.set(fieldOf(steps), Math.min(rank, best.get(fieldOf(steps)) ?? rank));
  return headings.filter(({ steps, rank }) => rank === best.get(fieldOf(steps)));
}
