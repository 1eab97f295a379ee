/** Units whose prefix is milli in lower case and mega in upper. */
const MILLI_OR_MEGA = /^m(?:wh?|wp|va?|ah?|j|hz|pa|n|ω|ohms?|ev|sv|bq|gy)$/i;
/** Bits or bytes. All in lower case, it may be either. */
const DATA = /^(?:[KMGTP]i?[bB]|kB)(?:ps)?$/;
const BY_CASE = new Set(
  "mg Mg mm mM Mm nm nM Nm μm μM pM ms mS Ms pA Pa cal Cal mT Mt mL ML".split(" "),
);
/** A lone letter is also a label or a shouted metre, so it counts only with nothing else said. */
const LONE = new Set("mMgGsStThHbB");

/** Which unit a symbol is, where its case tells it from another. */
export function unitByCase(symbol: string, alone: boolean): string | undefined {
  if (MILLI_OR_MEGA.test(symbol)) return symbol[0];
  if (DATA.test(symbol)) return symbol.includes("B") ? "bytes" : "bits";
  return BY_CASE.has(symbol) || (alone && LONE.has(symbol)) ? symbol : undefined;
}

const UNITS = String.raw`[kmcμngd]?(?:m|g|l|w|wh|v|hz|pa|j|s|b)|x|t|°|oz|lbs?|ft|mi|gal|bps|hrs?|mins?|secs?|mph|pct|
per(?: ?cent)?|(?:kilo|milli|centi)?(?:gram|met(?:er|re)|lit(?:er|re))s?|inch(?:es)?|feet|times|
(?:ton(?:ne)?|pound|ounce|mile|acre|gallon|second|minute|hour|day|week|month|year|unit|share|point|degree)s?`;

/** A text that starts with a unit, so that the number before it is a quantity. */
export const OPENS_WITH_UNIT = new RegExp(
  String.raw`^ ?(?:[%‰°]|(?:${UNITS.replaceAll("\n", "")})(?!\p{L}))`,
  "iu",
);
