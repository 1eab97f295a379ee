import { diffArrays } from "diff";

/** The work grows with the square of this. */
const MAX_EDITS = 100;
const MAX_DIFFED_LENGTH = 5000;

/** A stretch that two texts share, or one in which they differ. */
export interface Stretch {
  expected: string;
  given: string;
}

export const differs = ({ expected, given }: Stretch) => expected !== given;

const isTrailingSurrogate = (text: string, at: number) => /[\udc00-\udfff]/.test(text[at] ?? "");

/** Splits off the start and the end that the two sides share. */
export function trimShared({ expected, given }: Stretch): [Stretch, Stretch, Stretch] {
  const shortest = Math.min(expected.length, given.length);
  let start = 0;
  while (start < shortest && expected[start] === given[start]) start++;
  if (start && isTrailingSurrogate(expected, start)) start--;
  let end = 0;
  while (end < shortest - start && expected.at(-1 - end) === given.at(-1 - end)) end++;
  if (isTrailingSurrogate(expected, expected.length - end)) end--;
  const shared = (text: string) => ({ expected: text, given: text });
  return [
    shared(expected.slice(0, start)),
    {
      expected: expected.slice(start, expected.length - end),
      given: given.slice(start, given.length - end),
    },
    shared(expected.slice(expected.length - end)),
  ];
}

// The library's own words are only Latin ones.
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|\s+|[^]/gu) ?? [];

/** Two texts word by word. Very long or very different ones get one stretch that differs. */
export function wordStretches(expected: string, given: string): Stretch[] {
  const changes =
    expected.length + given.length <= 2 * MAX_DIFFED_LENGTH &&
    diffArrays(wordsOf(expected), wordsOf(given), { maxEditLength: MAX_EDITS });
  if (!changes) return trimShared({ expected, given });
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  changes.forEach(({ value: words, added, removed }, at) => {
    const value = words.join("");
    // One space between two changed words does not make them two changes.
    const next = changes[at + 1];
    const joins = open && value === " " && (next?.added || next?.removed);
    if (!added && !removed && !joins) {
      stretches.push({ expected: value, given: value });
      open = undefined;
      return;
    }
    if (!open) stretches.push((open = { expected: "", given: "" }));
    if (!added) open.expected += value;
    if (!removed) open.given += value;
  });
  return stretches;
}

/** Down to the character, where a changed word keeps half of its own or changes only capitals. */
export function characterStretches(expected: string, given: string): Stretch[] {
  return wordStretches(expected, given).flatMap((stretch) => {
    if (!differs(stretch)) return stretch;
    const given = [...stretch.given];
    const pairs = [...stretch.expected].map((expected, at) => ({
      expected,
      given: given[at] ?? "",
    }));
    const isOnlyCapitals =
      pairs.length === given.length &&
      pairs.every((pair) => pair.expected.toLowerCase() === pair.given.toLowerCase());
    if (isOnlyCapitals && pairs.length <= MAX_EDITS) return pairs;
    const parts = trimShared(stretch);
    const kept = parts[0].given.length + parts[2].given.length;
    return 2 * kept >= Math.min(stretch.expected.length, stretch.given.length) ? parts : stretch;
  });
}
