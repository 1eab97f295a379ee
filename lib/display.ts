export const UNKNOWN = "–";

/** Rounds as one does by hand: 0.8955 is stored a hair below itself, and still gives 89.6. */
export function inPoints(fraction: number): string {
  return (Math.round(Number((1000 * fraction).toPrecision(12))) / 10).toFixed(1);
}

export function percent(fraction: number | null | undefined): string {
  return fraction === null || fraction === undefined ? UNKNOWN : `${inPoints(fraction)}%`;
}

export const wholePercent = (fraction: number) => `${Math.round(100 * fraction)}%`;

export const intervalText = (range: [number, number]) => range.map(inPoints).join("–");

/** A figure from 0 to 1 that is not a share, such as an area under a curve. */
export const decimal = (figure: number | null | undefined) => figure?.toFixed(4) ?? UNKNOWN;

/** A difference of two fractions, in percentage points. */
export function points(difference: number): string {
  const text = inPoints(Math.abs(difference));
  return `${text === "0.0" ? "" : difference < 0 ? "−" : "+"}${text}`;
}

const formats = new Map<string, Intl.NumberFormat>();

/** With grouping. Making a format takes far longer than using one, so each is made once. */
export function withDecimals(amount: number, least: number, most = least): string {
  const key = `${least} ${most}`;
  if (!formats.has(key))
    formats.set(
      key,
      new Intl.NumberFormat("en-US", { minimumFractionDigits: least, maximumFractionDigits: most }),
    );
  return formats.get(key)!.format(amount);
}

/** To the cent below $100, and to the dollar from there on. */
export function dollars(amount: number | null | undefined): string {
  if (amount === null || amount === undefined) return UNKNOWN;
  if (amount > 0 && amount < 0.01) return "under $0.01";
  const digits = amount >= 99.995 || amount === 0 ? 0 : 2;
  return `$${withDecimals(amount, digits)}`;
}

/** Marks the text of a cost if any of it comes from tokens and list prices. */
export const markEstimate = (
  text: string,
  { estimatedShare }: { estimatedShare?: number | null },
) => (estimatedShare ? `${text} (estimated)` : text);

/** A price of one page or one value, as buyers say it: for a thousand. */
export const perThousand = (amount: number | null | undefined) => dollars(amount && 1000 * amount);

export function seconds(amount: number | null | undefined): string {
  return amount === null || amount === undefined
    ? UNKNOWN
    : `${amount.toFixed(amount < 1 ? 2 : 1)} s`;
}

export function count(amount: number): string {
  return amount.toLocaleString("en-US");
}

export function plural(amount: number, noun: string, nouns = `${noun}s`): string {
  return `${count(amount)} ${amount === 1 ? noun : nouns}`;
}

/** The start of a long text, which never ends in half a character. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** "A, B and C" */
export function listed(items: string[], word: "and" | "or" = "and"): string {
  return items.length > 1
    ? `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`
    : (items[0] ?? "");
}

export function day(date: Date | string): string {
  return new Date(date).toISOString().slice(0, 10);
}

/** "3 August 2026", or "February 2026" for a date with no day, such as 2026-02. */
export function longDay(date: Date | string): string {
  const day = typeof date === "string" && date.length === 7 ? undefined : "numeric";
  const parts = { day, month: "long", year: "numeric", timeZone: "UTC" } as const;
  return new Date(date).toLocaleDateString("en-GB", parts);
}

export function minute(date: Date): string {
  return date.toISOString().slice(0, 16).replace("T", " ");
}
