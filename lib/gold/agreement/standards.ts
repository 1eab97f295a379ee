import { MIN_AGREEING } from "./merge";

/** When what the voices say puts the gold in doubt. */
export interface Standard {
  leastAgreeing: number;
  disputes(agreeing: number, backing: number, of: number): boolean;
  /** A voice that was cut off, or skipped a part, has no say on what it left out. */
  excusesSilence: boolean;
  /** The cells of a disputed record are looked at too. */
  entersDisputed: boolean;
  /** Voices that all fill a blank agree against it, even if their values differ. */
  doubtsBlanks?: boolean;
}

/**
 * Among many cells, a bare majority against right gold turns up by chance; one that few voices
 * contradict does not.
 */
const VOICES_PER_BACKER = 3;

/** For gold that people wrote. */
export const OUTVOTED: Standard = {
  leastAgreeing: MIN_AGREEING,
  disputes: (agreeing, backing, of) =>
    agreeing >= MIN_AGREEING && 2 * agreeing > of && agreeing >= VOICES_PER_BACKER * backing,
  excusesSilence: true,
  entersDisputed: false,
};

/** For gold that its owner typed, where a blank may only mean that nobody looked. */
export const OUTVOTED_OR_BLANK: Standard = { ...OUTVOTED, doubtsBlanks: true };

/** For gold that was drafted from the voices themselves, where any of them may be the right one. */
export const ANY_DISSENT: Standard = {
  leastAgreeing: 1,
  disputes: (agreeing) => agreeing > 0,
  excusesSilence: false,
  entersDisputed: true,
};
