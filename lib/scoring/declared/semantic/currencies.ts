import { currencyOf } from "../../values/currency";

/** Inside a text, only the common codes count, since many of the others are words. */
const CODES =
  `usd eur gbp jpy inr cad aud chf cny krw ils brl mxn nzd hkd sgd twd sek nok dkk pln czk
  huf rub uah thb vnd ngn zar aed sar idr myr`.split(/\s+/);

export const CODE = `(?:${CODES.join("|")})`;
/** A cent is a unit, which may not go missing as a currency may. */
export const SIGN = String.raw`(?![¢₥])\p{Sc}`;

const BEFORE_AMOUNT = String.raw`\b(?:US ?|CA?|AU?|NZ|HK|S|NT|R|MX)\$|${SIGN}|\b${CODE}(?= ?[$(-]?\d)`;
const AFTER_AMOUNT = String.raw`(?<=(?:\d\)?|illion) ?)(?:(?:${CODE}|(?:u\.?s\.? )?dollars?|euros?)\b|[円원])`;
const CURRENCY = new RegExp(`${BEFORE_AMOUNT}|${AFTER_AMOUNT}`, "giu");
const SPAN = 40;

function codeOf(written: string): string {
  const name = written.toLowerCase().replace(" ", "");
  return name.includes("dollar") ? "usd" : currencyOf(name)!;
}

export const digitsOf = (number: string) => number.replace(/\D/g, "");

/** Takes the currencies out of a text. `sums` has the digits of the numbers that stood by them. */
export function takeCurrencies(source: string) {
  const codes: string[] = [];
  const sums = new Set<string>();
  const text = source.replace(CURRENCY, (written, at: number) => {
    const end = at + written.length;
    const after = /^[ (-]{0,2}([\d.,]+)/.exec(source.slice(end, end + SPAN));
    const beside = after ?? /([\d.,]+)\)? ?$/.exec(source.slice(Math.max(0, at - SPAN), at));
    if (beside) sums.add(digitsOf(beside[1]!));
    codes.push(codeOf(written));
    return "";
  });
  // One currency may be said once for several sums. Among several, each sum must keep its own.
  const currencies = new Set(codes).size === 1 ? codes[0]! : codes.join();
  return { text, currencies, sums };
}
