import { dollars, inPoints, percent, withDecimals } from "../display";
import type { Range } from "../stats/sample";
import { knownCost, type Option } from "./options";

export const digits = (amount: number, most: number, least = 0) =>
  withDecimals(amount, least, most);

export const targetText = (target: number) => `${digits(100 * target, 4)}%`;
export const priceText = (amount: number) => `$${digits(amount, 6, 2)}`;

/** Rounded down, so that a score at the threshold still passes. */
export const thresholdText = (threshold: number) =>
  digits(Math.floor(threshold * 1e6 + 1e-6) / 1e6, 6, 2);

export const rangeText = ([low, high]: Range) => `${dollars(low)} to ${dollars(high)}`;

/** Twelve times the monthly figure as it is shown, so that a reader's own sum agrees. */
export const yearly = (amount: number) => 12 * (amount >= 100 ? Math.round(amount) : amount);

export const monthly = (option: Option) => `${dollars(knownCost(option))} a month`;
export const named = (option: Option) =>
  `${option.entry.system} (${percent(option.accuracy)}${option.basis === "documents" ? " of values right" : ""}, ${monthly(option)})`;

export const gapText = (gap: number) =>
  inPoints(gap) === "0.0" ? "less than 0.1 points" : `${inPoints(gap)} points`;
