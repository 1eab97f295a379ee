// A test of an unknown quantity that stays valid however often it is looked at. It is the method of
// Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting".
//
// A gambler bets at each reading that the quantity is above some value. If it is not, no bet can
// be expected to gain, so by Ville's inequality their wealth ever grows N-fold at most once in N.

/** An unbiased reading of the quantity. Its floor and variance were fixed before it was seen. */
export interface Reading {
  value: number;
  /** The least that it could have been. */
  floor: number;
  variance: number;
}

/** The wealth is split among gamblers, who each expect the quantity to lie this far above. */
const DISTANCES = [0.003, 0.006, 0.012, 0.03];

/** No gambler can lose more than this share of their wealth on one reading. */
const MOST_RISKED = 0.75;

const HALVINGS = 12;

/** The most that the wealth has grown by betting that the quantity is above `value`. */
export function evidenceAbove(readings: Reading[], value: number): number {
  const wealths = DISTANCES.map(() => 1 / DISTANCES.length);
  let most = 1;
  for (const reading of readings) {
    const limit = MOST_RISKED / Math.max(0, value - reading.floor);
    let total = 0;
    DISTANCES.forEach((distance, at) => {
      const bet = Math.min(limit, distance / (reading.variance + distance ** 2));
      wealths[at]! *= 1 + bet * (reading.value - value);
      total += wealths[at]!;
    });
    most = Math.max(most, total);
  }
  return most;
}

/**
 * The highest value from `low` to `high` that the quantity is shown to be above, wrongly at most
 * once in `odds` times. The evidence only falls as the value rises, so halving finds it.
 */
export function lowerBound(readings: Reading[], odds: number, low: number, high: number): number {
  if (evidenceAbove(readings, low) < odds) return low;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (evidenceAbove(readings, middle) >= odds) low = middle;
    else high = middle;
  }
  return low;
}
