import { dollars, withDecimals } from "@/lib/display";

interface Prices {
  source?: string;
  date?: string;
  usdPerPage?: number;
  usdPerMillionTokens?: { input: number; output: number };
}

export const readPrices = (prices: object | null | undefined) => (prices ?? {}) as Prices;

export const about = (usd: number) => (usd >= 0.01 ? `about ${dollars(usd)}` : dollars(usd));

const price = (usd: number) => `$${withDecimals(usd, Number.isInteger(usd) ? 0 : 2, 6)}`;

/** A receipt's or a quote's prices, with their source. */
export function pricesText(stated: object | null | undefined): string {
  const { source, date, usdPerPage, usdPerMillionTokens: tokens } = readPrices(stated);
  if (!source) return "";
  const rate = tokens
    ? `${price(tokens.input)} in and ${price(tokens.output)} out for a million tokens`
    : `${price(usdPerPage ?? 0)} a page`;
  return source === "given" ? `${rate}, as typed` : `${rate}, from ${source} of ${date}`;
}

/** A reason as an extractor gives it, less the code word that programs go by. */
export const reasonText = (text: string) => text.replace(/^(page limit|too large): /, "");
