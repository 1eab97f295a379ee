export const UNKNOWN = "–";

export function percent(fraction: number | null | undefined): string {
  return fraction === null || fraction === undefined ? UNKNOWN : `${(100 * fraction).toFixed(1)}%`;
}

/** A difference of two fractions, in percentage points. */
export function points(difference: number): string {
  const text = Math.abs(100 * difference).toFixed(1);
  return `${text === "0.0" ? "" : difference < 0 ? "−" : "+"}${text}`;
}

/** Three significant digits: costs span many orders of magnitude. */
export function dollars(amount: number | null | undefined): string {
  if (amount === null || amount === undefined) return UNKNOWN;
  const digits =
    amount >= 100 || amount === 0
      ? { maximumFractionDigits: 0 }
      : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  return `$${amount.toLocaleString("en-US", digits)}`;
}

export function seconds(amount: number | null | undefined): string {
  return amount === null || amount === undefined ? UNKNOWN : `${amount.toFixed(amount < 1 ? 2 : 1)} s`;
}

export function count(amount: number): string {
  return amount.toLocaleString("en-US");
}

export function plural(amount: number, noun: string, nouns = `${noun}s`): string {
  return `${count(amount)} ${amount === 1 ? noun : nouns}`;
}

export function day(date: Date | string): string {
  return new Date(date).toISOString().slice(0, 10);
}

export function minute(date: Date): string {
  return date.toISOString().slice(0, 16).replace("T", " ");
}
