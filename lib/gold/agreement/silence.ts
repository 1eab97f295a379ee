const LONGEST_GAP = 2;
const MOST_LEFT_OUT = 0.1;

export interface Silence {
  /** The places where leaving the value out says nothing about whether it is there. */
  excused: boolean[];
  /** It stops well before the end. */
  cutShort: boolean;
}

/**
 * Leaving a value out is a vote against it only from a voice that was otherwise reading that part of the document.
 * One that leaves out many of a list's records or an object's values, or several in a row, skipped them or was cut off.
 * `lacks` says, for each value in order, whether the voice leaves it out.
 */
export function judgeSilence(lacks: boolean[]): Silence {
  const leftOut = lacks.filter(Boolean).length;
  const few = leftOut <= 1 || (2 * leftOut <= lacks.length && leftOut <= Math.max(2, MOST_LEFT_OUT * lacks.length));
  const excused = few ? lacks.map(() => false) : [...lacks];
  let gap = 0;
  lacks.forEach((lacking, at) => {
    gap = lacking ? gap + 1 : 0;
    if (gap > LONGEST_GAP) excused.fill(true, at - LONGEST_GAP, at + 1);
  });
  return { excused, cutShort: gap > LONGEST_GAP };
}
