export const digits = (amount: number, most: number, least = 0) =>
  amount.toLocaleString("en-US", { minimumFractionDigits: least, maximumFractionDigits: most });

export const targetText = (target: number) => `${digits(100 * target, 4)}%`;
export const priceText = (amount: number) => `$${digits(amount, 6, 2)}`;

/** Rounded down, so that a score at the threshold still passes. */
export const thresholdText = (threshold: number) =>
  digits(Math.floor(threshold * 1e6 + 1e-6) / 1e6, 6, 2);
