import { eachTie, type Pool } from "./pool";

/** What accepting every returned cell with at least this score gives. */
export interface CurvePoint {
  threshold: number;
  /** As a share of the returned cells. */
  accepted: number;
  /** As a share of the accepted cells. */
  error: number;
}

const MAX_POINTS = 100;

/** From the strictest threshold to 0, which also accepts the cells that have no score. */
export function curveOf(pool: Pool): CurvePoint[] {
  const allFaulty = pool.faulty.length + pool.unscored.faulty;
  const all = allFaulty + pool.correct.length + pool.unscored.correct;
  const points: CurvePoint[] = [];
  let cells = 0;
  let errors = 0;
  let next = 1 / MAX_POINTS;
  eachTie(pool, (threshold, correct, faulty) => {
    cells += correct + faulty;
    errors += faulty;
    if (threshold === 0 || cells / all < next) return;
    points.push({ threshold, accepted: cells / all, error: errors / cells });
    next = cells / all + 1 / MAX_POINTS;
  });
  if (all && points.at(-1)?.accepted !== 1)
    points.push({ threshold: 0, accepted: 1, error: allFaulty / all });
  return points;
}
