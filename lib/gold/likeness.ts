// Which questions one answer can settle: those in one field with the same systems on the same sides.
import { digestOf } from "../digest";
import { countEach } from "../group-by";
import { fieldOfPath } from "../json/path";
import type { Json } from "../json/value";
import { dateMistake } from "../mistakes/dates";
import { numberIn, numberMistake } from "../mistakes/numbers";
import { formatMistake, lengthMistake, plainOf } from "../mistakes/texts";
import { isAboutRecord, type Dispute } from "./dispute";

/** How many more of a document's questions one answer can settle. */
export const MAX_ALIKE = 2000;

const MAX_HABITS = 200;

/** Starts the likeness of a habit, which holds across documents. */
const HABIT = "habit ";

/** How one value differs from another, if that is by some rule and not by a slip. */
function wayOf(first: Json, other: Json): string | undefined {
  if (first === null) return "fills it in";
  if (other === null) return "leaves it blank";
  if (typeof first === "object" || typeof other === "object") return undefined;

  const due = numberIn(first);
  const stated = numberIn(other);
  if (due !== undefined && stated !== undefined) return numberMistake(due, stated)?.way;
  const a = plainOf(String(first));
  const b = plainOf(String(other));
  const mistake =
    dateMistake(a.written, b.written, undefined) ?? formatMistake(a, b) ?? lengthMistake(a, b);
  return mistake?.way ?? `gives “${b.written}” in place of “${a.written}”`;
}

/** How each of the other candidates differs from the first, in words that follow a system's name. */
export function habitOf(dispute: Dispute): string[] | undefined {
  if (isAboutRecord(dispute)) return undefined;
  const [first, ...others] = dispute.candidates.map(({ value }) => value);
  const ways = others.map((other) => wayOf(first!, other));
  return ways.every((way) => way !== undefined) ? ways : undefined;
}

/** Rows, and values that differ by no rule, are alike only within their document. */
export function likenessOf(dispute: Dispute): string {
  const sides = dispute.candidates.map(({ voices, value }) => [voices, value === null]);
  const habit = habitOf(dispute);
  const traits = [fieldOfPath(dispute.path), isAboutRecord(dispute), sides, habit];
  const digest = digestOf([JSON.stringify([traits, !habit && dispute.document])]).slice(0, 12);
  return habit ? HABIT + digest : digest;
}

/** The commonest of a document's likenesses that other documents may share. */
export function habitsAmong(likenesses: string[]): string[] {
  const counts = countEach(likenesses.filter((likeness) => likeness.startsWith(HABIT)));
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, MAX_HABITS);
}
