/** The year before each era's first. */
const ERAS: Record<string, number> = { 令和: 2018, 平成: 1988, 昭和: 1925, 民國: 1911, 民国: 1911 };
const NUMERALS = "〇一二三四五六七八九";
const NUMBER = String.raw`[\d${NUMERALS}零十]{1,4}`;
const DATE = new RegExp(
  String.raw`(?:(${Object.keys(ERAS).join("|")}) ?)?(?<!\d)(${NUMBER}|元) ?[年년] ?(${NUMBER}) ?[月월](?: ?(${NUMBER}) ?[日일号])?`,
  "g",
);

function numberOf(written: string): number {
  const digits = written
    .replace("元", "1")
    .replaceAll("零", "0")
    .replace(/[^\d十]/g, (numeral) => String(NUMERALS.indexOf(numeral)));
  const [tens, units] = digits.split("十");
  return units === undefined ? Number(tens) : 10 * Number(tens || 1) + Number(units);
}

/** Writes Chinese, Japanese and Korean dates with slashes, year first. */
export function spellCjkDates(text: string): string {
  if (!/[年년]/.test(text)) return text;
  // Forms print each digit of a month or day in a box of its own.
  return text
    .replace(/(?<=[年月] ?\d) (?=\d ?[月日])/g, "")
    .replace(DATE, (all, era: string | undefined, year: string, month: string, day?: string) => {
      const fullYear = numberOf(year) + (era ? ERAS[era]! : 0);
      // Without its era, a short year may be a length of time.
      if (!(fullYear >= 1000)) return all;
      const rest = (day ? [month, day] : [month]).map((part) => `0${numberOf(part)}`.slice(-2));
      return ` ${[fullYear, ...rest].join("/")} `;
    })
    .trim();
}
