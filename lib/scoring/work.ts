/** Tolerances and thresholds allow this much for rounding. */
export const ROUNDING = 1e-9;

/** Effort is counted in steps, never in seconds, so that a score does not depend on the machine. */
export class Work {
  steps = 0;
  exact = true;
}
