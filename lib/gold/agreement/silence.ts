const MAX_GAP = 2;
const MAX_LEFT_OUT = 0.1;
const MAX_LEFT_OUT_IN_ALL = 0.25;

export interface Silence {
  /** The places where leaving the value out says nothing about whether it is there. */
  excused: boolean[];
  /** It stops well before the end. */
  cutShort: boolean;
}

/**
 * Leaving a value out is a vote against it only from a voice that was otherwise reading that part
 * of the document. One that leaves out many of a list's records or an object's values, or several
 * in a row, skipped them or was cut off. `lacks` says, for each value in order, whether the voice
 * leaves it out. `byAll` of those are left out by every voice, which may be the gold's fault, so up
 * to a point they are not held against this one.
 */
export function judgeSilence(lacks: boolean[], byAll = 0): Silence {
  const leftOut = lacks.filter(Boolean).length;
  const within = (count: number, share: number) => count <= Math.max(2, share * lacks.length);
  const few =
    leftOut <= 1 ||
    (2 * leftOut <= lacks.length &&
      within(leftOut, MAX_LEFT_OUT_IN_ALL) &&
      within(leftOut - byAll, MAX_LEFT_OUT));
  const excused = few ? lacks.map(() => false) : [...lacks];
  let gap = 0;
  lacks.forEach((lacking, at) => {
    gap = lacking ? gap + 1 : 0;
    if (gap > MAX_GAP) excused.fill(true, at - MAX_GAP, at + 1);
  });
  return { excused, cutShort: gap > MAX_GAP };
}
