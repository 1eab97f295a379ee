import { groupBy } from "../../group-by";
import { lengthMistake, misreading, plainOf, type Plain } from "../../mistakes/texts";
import { asShape, type List } from "../../scoring";

/** Shorter texts, such as "Java" and "JavaScript", are too often two things. */
const FEWEST_LETTERS = 6;
/** Every text is tried against every other. */
const MAX_PAIRS = 10_000;

function textsOf({ items }: List) {
  return items.flatMap((item, index) => {
    const cell = asShape(item, undefined);
    if (cell?.kind !== "cell" || typeof cell.value !== "string") return [];
    const text = plainOf(cell.value);
    return text.letters.length < FEWEST_LETTERS ? [] : { index, text };
  });
}

const digitsOf = ({ letters }: Plain) => letters.replace(/\D/g, "");

/** Texts with other digits, such as two invoice numbers, are not taken for one. */
const isSpelling = (a: Plain, b: Plain) =>
  digitsOf(a) === digitsOf(b) && !!(lengthMistake(a, b) ?? misreading(a, b));

/**
 * In two lists of text, the pairs of indexes at which one has a cut or misread form of the other's
 * item, and of no other. A person is then asked which form is right, and not twice whether it exists.
 */
export function pairSpellings(left: List, right: List): [number, number][] {
  const ours = textsOf(left);
  const theirs = textsOf(right);
  if (ours.length * theirs.length > MAX_PAIRS) return [];
  const pairs = ours.flatMap((a) =>
    theirs
      .filter((b) => isSpelling(a.text, b.text))
      .map((b): [number, number] => [a.index, b.index]),
  );
  const byLeft = groupBy(pairs, ([row]) => row);
  const byRight = groupBy(pairs, ([, other]) => other);
  return pairs.filter(
    ([row, other]) => byLeft.get(row)!.length === 1 && byRight.get(other)!.length === 1,
  );
}
