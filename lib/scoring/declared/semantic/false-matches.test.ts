import { describe, expect, test } from "vitest";
import { Work } from "../../work";
import { scoreDocument } from "../..";
import { meaningBuckets, readMeaning, sameMeaning } from "./meaning";

const inClause = (...pairs) =>
  pairs
    .map((pair) =>
      pair.split("/").map((word) => `We noted the ${word} in the report sent last week`),
    )
    .map((texts) => texts.join(" | "))
    .join(" ;; ");

// These pairs are model-labelled.
const DIFFERENT = {
  currencies: `₺90 | ₽90 ;; ₫20,000 | ₦20,000 ;; 75 ₴ | 75 € ;; ₱40 | $40 ;; 50¢ | $50 ;; 50¢ | 50
    R$ 80 | R 80 ;; HK$80 | S$80 ;; C$80 | US$80 ;; 80 SEK | 80 NOK ;; 800円 | 800원 ;; 800元 | 800円
    $1, €2, $3 | $1, €2, €3 ;; ₿2 | $2 ;; ₩5m | ₹5m ;; ฿10 | ₭10 ;; ₨500 | ₩500 ;; Fee (₪) | Fee (₺)`,
  signs: `▲1,200円 | 1,200円 ;; △3% | 3% ;; ▽3 | △3 ;; +/-5 | -5 ;; ~40 | 40 ;; ≈40 | 40 ;; != 0 | = 0
    - 18 °C | 18 °C ;; 4%- | 4% ;; 1e-5 | 1e5 ;; 10⁻³ | 10³ ;; 10³ | 10-3 ;; HER2- | HER2 ;; Rh- | Rh
    A- rating | A rating ;; A + B | A - B ;; ₩(300) | ₩300 ;; Net: - 30 | Net: 30 ;; 2019- | -2019
    A → B | A ← B ;; ★★★ good | ★★ good ;; ● Yes ○ No | ○ Yes ● No ;; ♂ adult | ♀ adult ;; <= 5 | < 5
    👍 ok | 👎 ok ;; 5‰ | 5 ;; 5‰ | 5% ;; 45° | 45 ;; √2 | 2 ;; 4* hotel | 4 hotel ;; 500 - | 500
    (1998) | -1998 ;; (2024) | 2024 ;; .NET | NET ;; edit the .env file | edit the env file`,
  units: `5 mV | 5 MV ;; 100 Mb | 100 MB ;; 50 Mbps | 50 MBps ;; 3 mg | 3 Mg ;; 2 mM | 2 mm
    40 Nm | 40 nm ;; 5 ms | 5 mS ;; 8 mPa | 8 MPa ;; 1 mΩ | 1 MΩ ;; 5m | 5M ;; 5 g | 5G ;; mW | MW
    OUTPUT 10 MWh | Output 10 mWh ;; Power (mW) | Power (MW) ;; 5 mL | 5 ML ;; 6' | 6" ;; 6' pipe | 6 pipe
    20 °C | 20 °F ;; 5 m² | 5 m³ ;; 2 µM | 2 µm ;; 90 cal | 90 Cal ;; 4 J/mN | 4 J/MN ;; 1 Gb/s | 1 GB/s`,
  versions: `iOS 17.10 | iOS 17.1 ;; Ubuntu 22.10 LTS | Ubuntu 22.1 LTS ;; 4.10 Notices | 4.1 Notices
    TLS1.20 | TLS1.2 ;; E11.90 | E11.9 ;; Go 1.20 or later | Go 1.2 or later ;; § 3.10 | § 3.1
    node-18.20 | node-18.2 ;; PHP 8.10 | PHP 8.1 ;; Python 3.10 for $5 | Python 3.1 for $5`,
  separators: `2.500 | 2.5 ;; €1.000 | €1 ;; 12.000 kg | 12 kg ;; 0,250 | 250 ;; 1-5 | 1, 5 ;; 1 to 5 | 1; 5
    10:30 | 10-30 ;; 16:9 | 16/9 ;; 12/345 | 12-345 ;; 2*3 | 2-3 ;; 2^8 | 2 8 ;; 20/40 | 20, 40
    10000-20000 | 1000020000 ;; 10 -5 | 10 5 ;; UTC-5 | UTC 5 ;; ****1234 | 1234 ;; a*b | a/b
    5%-7% | 5%, 7% ;; pp. 3–9 | pp. 3, 9 ;; 1,5 kg | 15 kg`,
  words: `third party | three party ;; first quarter | one quarter ;; 2nd day | 2 day ;; No | Number
    one third | 1-3 ;; 30 second | 30 2 ;; N/A | National Association ;; CO | Company ;; CT | Court
    Mill Street | Mill Saint ;; Doctor Lane | Drive Lane ;; State of Emergency | Emergency
    re-sign | resign ;; Monday, 5 March 2024 | Tuesday, 5 March 2024`,
  addresses: `my-site.com | mysite.com ;; https://x.org/a/b | https://x.org/ab ;; a.b.com | ab.com
    https://t.example/AbC | https://t.example/abc ;; zoë.li@x.org | zoëli@x.org`,
  names: `Taylor James | James Taylor ;; London Paris | Paris London ;; General Motors | G. Motors
    USB C Cable | USB Cable ;; Delta Airlines | D. Airlines ;; Kestrel GmbH | K. GmbH
    山 太郎 | 山田 太郎 ;; Lê Hùng | Lê Hưng ;; June Lee | Jun Lee ;; dog bites | bites dog`,
  scripts: `мой | мои ;; ١٢٣ | 132 ;; ५०० | ५० ;; 2024年3月5日 | 2024-05-03 ;; 令和6年3月5日 | 平成6年3月5日
    3年2月 | 2003-02 ;; 2024年3月 | 2024-03-01 ;; 5万円 | 5円 ;; má | mà`,
  "long text": inClause(
    ...`contract/contact country/county statute/statue complaint/compliant causal/casual goods/good
    existing/exiting conservation/conversation interstate/intestate complement/compliment
    damages/damage increase/increased prescribed/proscribed`.split(/\s+/),
    "method [4]/method [5]",
    "limit of [30] days/limit of days",
    "area in m²/area in m",
    "value x[1]/value x",
    "case [2019]/case",
  ),
};

const SAME = {
  currencies: `₩500 | KRW 500 ;; 500円 | ¥500 ;; R$ 80 | 80 BRL ;; ₪120.50 | 120.5 ;; △500円 | -500円
    paid $12.50 today | paid $12.5 today ;; 1.250,00 € | EUR 1,250 ;; $5 - $10 | $5-10`,
  quantities: `5.250% | 5.25% ;; 2.50 kg | 2.5 kg ;; 1,5 kg | 1.5 kg ;; GPA 3.80 | GPA 3.8 ;; 0.250 | 0.25
    500 MG | 500 mg ;; 330ML | 330 ml ;; 100M Freestyle | 100m freestyle ;; 16 GB | 16gb ;; 20°C | 20 C
    3×4 | 3 x 4 ;; ±5 | +/-5 ;; ≤ 5 | <= 5 ;; 12" pipe | 12 inch pipe ;; 1st | 1 ;; March 5th | March 5
    5% - 7% | 5%-7% ;; "Route 66" | Route 66 ;; 40 ° 49 ' 10 " N | 40°49'10"N ;; 78 º F | 78°F`,
  codes: `INV-2024-001 | INV 2024 001 ;; § 5 | Section 5 ;; N° 7 | No. 7 ;; ● Led sales | Led sales
    https://www.Example.com/a/ | example.com/a`,
  scripts: `१२३ | 123 ;; ๔๕ | 45 ;; ۱۴۰۲ | 1402 ;; ١٬٢٥٠٫٥ | 1250.5 ;; 𝟗𝟘 | 90 ;; ০১৭-১২৩৪-৫৬৭৮ | 01712345678
    2024년 3월 5일 | March 5, 2024 ;; 令和6年3月5日 | 2024-03-05 ;; 二〇二四年十二月二十五日 | 2024-12-25
    ２０２４年３月 | March 2024 ;; 民國113年3月5日 | 2024/3/5 ;; 2011 年 0 7 月 0 5 日 | 2011-07-05 ;; 令和元年5月1日 | 2019-05-01`,
  "long text": inClause(
    "method [4, 7–9]/method",
    "method[4][5]/method",
    "method¹²/method",
    "method [4]/methods",
    "colour/color",
    "organisation/organization",
  ),
};

const pairsOf = (text) => text.split(/\n| ;; /).map((pair) => pair.trim().split(" | "));

function pairedAsSame(a, b) {
  const buckets = meaningBuckets(readMeaning(a));
  const same = sameMeaning(readMeaning(a), readMeaning(b), new Work());
  if (same)
    expect(meaningBuckets(readMeaning(b)).some((each) => buckets.includes(each))).toBe(true);
  return same;
}

describe.each([
  ["different", DIFFERENT, false],
  ["the same", SAME, true],
])("%s", (_, kinds, expected) => {
  test.each(Object.entries(kinds))("%s", (_, text) => {
    const isWrong = ([a, b]) => pairedAsSame(a, b) !== expected || pairedAsSame(b, a) !== expected;
    expect(
      pairsOf(text)
        .filter(isWrong)
        .map((pair) => pair.join(" | ")),
    ).toEqual([]);
  });
});

const score = (properties, gold, output) =>
  scoreDocument(
    { schema: { type: "object", properties }, gold, rules: [] },
    { output },
    "declared",
  );

test.each([
  ["x", "The name of the company", "Morgan Stanley", "M. Stanley", 0],
  ["vendorName", "", "Morgan Stanley", "Stanley, Morgan", 0],
  ["author_affiliation", "", "Johns Hopkins", "J. Hopkins", 0],
  ["x", "The person or firm that pays", "Morgan Stanley", "M. Stanley", 0],
  ["vendor_contact", "Works for the company", "Morgan Stanley", "M. Stanley", 1],
  ["author", "", "Park Ji Sung", "Ji Sung Park", 1],
  ["company", "", "Kestrel Corp.", "Kestrel Corporation", 1],
  ["borrower", "", "Morgan Stanley", "M. Stanley", 0],
  ["borrower", "", "Okafor, Tom", "Tom Okafor", 1],
  ["version", "", "3.10", "3.1", 0],
  ["price", "", "3.10", "3.1", 1],
])("in %s (%s), %s against %s", (key, description, gold, predicted, correct) => {
  const text = { type: "string", description };
  const list = { type: "array", description, items: { type: "string" } };
  expect(score({ [key]: text }, { [key]: gold }, { [key]: predicted }).cells.correct).toBe(correct);
  const listed = score({ [key]: list }, { [key]: [gold] }, { [key]: [predicted] });
  expect(listed.cells.correct).toBe(correct);
});

test.each([
  [null, "none", 1],
  [{ city: null }, ["Oslo"], 1],
  [{}, 7, 1],
  [null, { city: "Oslo" }, 2],
  [null, null, 3],
])("a blank object %j, given as %j, leaves %i fields passing", (gold, predicted, passed) => {
  const text = { type: "string" };
  const properties = { id: text, place: { type: "object", properties: { city: text, zip: text } } };
  const { fields } = score(properties, { id: "a", place: gold }, { id: "a", place: predicted });
  expect(fields).toEqual({ passed, total: 3 });
});
