const list = (text: string) => text.trim().split(/\s+/);

/** Each currency's code, and then the marks that are printed for it. */
const MARKS = `usd $ US$ U$S dollar dollars; cad C$ CA$ Can$; aud A$ AU$; nzd NZ$; hkd HK$; sgd S$;
  twd NT$ NTD; brl R$; mxn MX$ Mex$; eur € euro euros; gbp £; jpy ¥ JP¥ 円 yen; cny CN¥ RMB 元 yuan;
  inr ₹ Rs Rs. rupees; krw ₩ 원; ils ₪ NIS ש"ח ש״ח; rub ₽ руб руб. р р.; uah ₴ грн грн.; thb ฿ บาท baht;
  vnd ₫ đ VNĐ; ngn ₦; myr RM; idr Rp Rp.; pln zł zl; czk Kč Kc; huf Ft; ron lei; bgn лв лв.;
  try ₺ TL; chf Fr. SFr SFr.; zar R; pen S/ S/.; kes KSh Ksh.; bdt ৳ Tk Tk.; php ₱;
  aed Dh Dhs Dhs. د.إ; sar SR ر.س; sek; nok; dkk; kr kr kr.`;

/** In another case these are a foot, a radius and so on. */
const BY_CASE = ["Ft", "R", "TL", "SR"];

const CODE_OF = new Map(
  MARKS.split(";").flatMap((line) => {
    const [code, ...marks] = list(line) as [string, ...string[]];
    return [code, ...marks].map((mark) => [mark.toLowerCase(), code] as const);
  }),
);

/** A sign, perhaps after its country's letters. A cent is a unit, and no currency. */
const SIGN = /^[A-Z]{0,3}(?![¢₥])\p{Sc}$/u;
let isoCodes: Set<string> | undefined;

/** The currency that a mark beside a sum names, in lower case, or nothing if it names none. */
export function currencyOf(mark: string): string | undefined {
  const lower = mark.toLowerCase();
  if (BY_CASE.some((each) => each !== mark && each.toLowerCase() === lower)) return undefined;
  const known = CODE_OF.get(lower);
  if (known) return known;
  if (SIGN.test(mark)) return lower;
  // In lower case, many of the rarer codes are words: all, cup, top.
  if (!/^[A-Z]{3}$/.test(mark)) return undefined;
  isoCodes ??= new Set(Intl.supportedValuesOf("currency"));
  return isoCodes.has(mark) ? lower : undefined;
}
