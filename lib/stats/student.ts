const HALVINGS = 50;

/** The point between `low` and `high` at which `isPast` turns true. */
export function bisect(low: number, high: number, isPast: (point: number) => boolean): number {
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (isPast(middle)) high = middle;
    else low = middle;
  }
  return (low + high) / 2;
}

/**
 * The chance that Student's t, at whole degrees of freedom, lies within ±√freedom · tan(angle). It
 * is a finite series in the angle's cosine.
 */
function chanceWithin(angle: number, freedom: number): number {
  const isOdd = freedom % 2 === 1;
  const cosine = Math.cos(angle);
  let term = isOdd ? cosine : 1;
  let sum = 0;
  for (let power = Number(isOdd); power <= freedom - 2; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

/** How far from zero Student's t lies with chance `p`, on either side. */
export function studentPoint(p: number, freedom: number): number {
  const angle = bisect(0, Math.PI / 2, (each) => chanceWithin(each, freedom) > 1 - p);
  return Math.sqrt(freedom) * Math.tan(angle);
}

/** The same for a standard normal value, to within 0.0005, by Hastings's approximation. */
export function normalPoint(p: number): number {
  const t = Math.sqrt(-2 * Math.log(p / 2));
  const above = 2.515517 + t * (0.802853 + t * 0.010328);
  const below = 1 + t * (1.432788 + t * (0.189269 + t * 0.001308));
  return Math.max(0, t - above / below);
}
