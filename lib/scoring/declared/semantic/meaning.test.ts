import { describe, expect, test } from "vitest";
import { Work } from "../../work";
import { meaningBuckets, readMeaning, sameMeaning } from "./meaning";

const CLAUSE =
  "The Borrower shall deliver audited financial statements to the Agent within 90 days after the end of each fiscal year";
const DUTIES =
  "Led a small team of engineers that designed, built and maintained the billing platform for retail customers";
const edited = (text, ...edits) =>
  edits.map(([from, to]) => `${text} | ${text.replace(from, to)}`).join("\n");

// These pairs are model-labelled.
const SAME = {
  case: `Northwind Traders | NORTHWIND TRADERS
    Straße 4 | STRASSE 4
    ΟΔΟΣ ΕΡΜΟΥ | Οδός Ερμού
    Москва | МОСКВА
    İzmir | Izmir
    usd 500 | USD 500`,
  accents: `Zoë Brontë | Zoe Bronte
    São Paulo | Sao Paulo
    Łódź | Lodz
    Søren Åberg | Soren Aberg
    Nguyễn Văn Đức | Nguyen Van Duc
    Þórður | Thordur
    ＡＢＣ１２３ | ABC123`,
  punctuation: `Kestrel, L.L.C. | Kestrel LLC
    O'Neill | O’Neill
    Children´s Hospital | Childrens Hospital
    “Final Maturity” | Final Maturity
    2019–2021 | 2019 - 2021
    2019 to 2021 | 2019-2021
    Jan 2019 – Present | January 2019 to Present
    pp. 33–37 | pp 33-37
    R&D | R & D
    Kestrel® Pro | Kestrel Pro
    Kestrel™ Pro | Kestrel Pro
    N/A | n.a.
    - 40 | -40
    (555) 010-4477 | 555.010.4477
    +1 555 010 4477 | (555) 010-4477
    45-0012345 | 450012345
    +44 20 7946 0001 | +442079460001
    Prime + 2% | Prime plus 2%
    COVID-19 | COVID 19`,
  spacing: `data base | database
    e-mail | email
    JPMorgan Chase | J.P. Morgan Chase
    FY2025 Q2 | FY 2025 Q2
    100m freestyle | 100 m Freestyle
    5 % | 5%
    Term Loan B | TermLoan B`,
  dates: `3/5/2024 | March 5, 2024
    Mar. 5, 2024 | 2024-03-05
    5-Mar-2024 | 2024-03-05
    05-Mar-24 | 2024-03-05
    the 5th day of March, 2024 | March 5, 2024
    Tuesday, 5 March 2024 | 2024-03-05
    2024/3/5 | 2024-03-05
    2024.03.05 | 2024-03-05
    25.12.2024 | 2024-12-25
    2024 March 5 | 2024-03-05
    2024-03-05T00:00:00Z | 2024-03-05
    Sept. 2019 | 2019-09
    09/2019 | September 2019
    09/2019 - 06/2021 | Sep 2019 - Jun 2021
    due 3/5/2024 | due March 5, 2024
    July 4, 1876 | 1876-07-04
    Q2 2025 | 2025 Q2
    5 Mar 24 | 2024-03-05
    2021–23 | 2021 - 2023
    Q1 FY26 | Q1 FY2026
    08:15 | 8:15
    10:00 AM | 10:00 a.m.`,
  numbers: `1,000.00 | 1000
    (1,250) | -1250
    $(1,250.00) | -1,250
    ($1,250) | -$1,250
    (3.5)% | -3.5%
    loss of (1,250) | loss of -1,250
    −40 | -40
    +40 | 40
    .5 | 0.50
    $2.5 million | $2,500,000
    $2.5M | 2,500,000
    USD 2.5M | $2,500,000
    2.5bn | 2.5 billion
    US$ 300 | 300 USD
    300 dollars | $300
    1 250 000 | 1,250,000
    1'250'000 | 1250000
    1.250.000,50 | 1,250,000.50
    12,50,000 | 1250000
    5 percent | 5.0%
    3rd floor | Third Floor
    three business days | 3 business days
    twenty-five shares | 25 shares
    three (3) business days | 3 business days
    (730) EUR | -730
    7,5 | 7.5
    four million | 4,000,000
    thirty (30) days | 30 days
    Smith (2019) | Smith, 2019
    No. 5 | #5`,
  names: `Priya Raman | P. Raman
    Priya Raman | Raman, P.
    Priya K. Raman | P. K. Raman
    Priya K. Raman | PK Raman
    Priya K. Raman | Raman PK
    Priya Raman | Raman P.
    Wei Li | LI Wei
    Priya Kala Raman | Priya K. Raman
    Priya Kala Raman | Raman, Priya Kala
    Wei Zhang | ZHANG Wei
    Dr. Priya Raman | Priya Raman
    Priya Raman, Ph.D. | Priya Raman
    Jean-Luc Moreau | J.-L. Moreau
    Jean-Luc Moreau | Moreau, Jean Luc
    Anna van der Berg | van der Berg, Anna
    Anna van der Berg | A. van der Berg
    Tom Okafor Jr. | Okafor, Tom, Jr.
    Al Moreno | Moreno, Al
    Le Chen | L. Chen
    Alice Moreno | A Moreno
    Alice Moreno | MORENO A
    PARK Ji Sung | Ji Sung Park
    Chris Manning | Manning, Chris
    Priya K Raman | Priya Raman
    Boris Moreno | B Moreno`,
  abbreviations: `Kestrel Company | Kestrel Co.
    Kestrel Limited Liability Company | Kestrel L.L.C.
    Dept. of Physics | Department of Physics
    Univ. of Leeds | The University of Leeds
    40 North Mill Road, Suite 2 | 40 N. Mill Rd., Ste 2
    9 Elm Avenue Northwest | 9 Elm Ave NW
    Saint Louis | St. Louis
    Austin, Texas | Austin, TX
    Albany, New York 12207 | Albany, NY 12207
    New York | NY
    New Jersey | N.J.
    S. Mill Rd. | South Mill Road
    Assoc. Prof. | Associate Professor
    laws of the State of Ohio | laws of Ohio
    U.S.A. | United States
    B.Sc. Chemistry | Bachelor of Science in Chemistry
    Sr. Software Engineer | Senior Software Engineer
    Int'l Paper Mfg. | International Paper Manufacturing
    P.O. Box 12 | Post Office Box 12
    12 kg | 12 kilograms
    Commonwealth of Virginia | Virginia
    STATE OF DELAWARE | delaware
    state of delaware | Delaware`,
  "long text": [
    edited(
      CLAUSE,
      ["The B", "B"],
      ["statements", "statement"],
      ["financial", "finacial"],
      ["the end", "end"],
      ["the Agent", "the Agents"],
      ["the end", "this end"],
      ["deliver", "de- liver"],
    ),
    edited(
      DUTIES,
      ["that", "which"],
      [", built", ", built,"],
      ["customers", "customer"],
      ["maintained", "maintianed"],
    ),
  ].join("\n"),
};

const DIFFERENT = {
  numbers: `1,250 | 1.250
    (1,250) | 1,250
    $(40) | $40
    1.05 | 1.5
    0.5% | 5%
    5% | 5
    $5 million | $5 billion
    $300 | €300
    300 dollars | 300 euros
    1 2 | 12
    1/2 | 1.2
    1/2 | 1-2
    3:1 | 3/1
    10² | 102
    1½ | 11/2
    007 | 7
    v1.10 | v1.1
    Section 2.10 | Section 2.1
    < 5 | > 5
    100m | 100 million
    three days | thirty days
    Phase II | Phase III
    555-010-4477 | 555-010-4478
    +44 555 010 4477 | +1 555 010 4477
    $(0.40) a share | $0.40 a share
    loss of ($90) | loss of $90
    (35) bps | 35 bps
    (4,100) net | 4,100 net
    730- | 730
    Prime + 2% | Prime - 2%
    12345678901 | 2345678901
    Exhibit 4.10 | Exhibit 4.1
    arXiv:2402.01230 | arXiv:2402.0123
    ↑ 3% | ↓ 3%
    Smith (2019) | Smith -2018`,
  dates: `3/5/2024 | 5/3/2024
    March 2024 | March 5, 2024
    June 2024 | July 2024
    2024-03-05 10:00 | 2024-03-05 11:00
    10:00 AM | 10:00 PM
    June 3, 2024 at 4 p.m. | June 3, 2024 at 8 a.m.
    3 June 2024 9h15 | 3 June 2024 17h00
    2019 - 2021 | 2019 - Present
    Q2 2025 | Q2 2024`,
  names: `Priya Raman | Priya Rahman
    Priya K. Raman | Priya L. Raman
    Priya Kala Raman | Priya Kiran Raman
    Daniel Moreno | Danielle Moreno
    Tom Okafor Jr. | Tom Okafor Sr.
    Tom Okafor Jr. | Tom Okafor
    Mr. Lee Park | Mrs. Lee Park
    P. Raman | R. Raman
    Priya Raman | Priya
    JP Morgan | John Morgan
    AB Kestrel | ABC Kestrel
    Jean-Luc Moreau | J.-P. Moreau
    Kestrel Inc. | Kestrel LLC
    Kestrel Bank | Kestrel Bank Trust
    North Dakota | South Dakota
    Austria | Australia
    Process Mining | Mining Process
    Tax Credit | Credit Tax
    Portland, Oregon | Portland, ME
    Washington University | University of Washington
    ann.lee@example.com | annlee@example.com
    Colorado | Company
    Denver Colorado | Denver Company
    がき | かき
    काम | कम`,
  labels: `Class A | Class B
    Class A Shares | Class Shares
    Vitamin D | Vitamin
    Term Loan A | Term Loan
    Hepatitis B Vaccine | Hepatitis Vaccine
    Common B Stock | Common Stock
    B Preferred | Basic Preferred
    A+ | A-
    A- | A
    BBB- | BBB
    AA- (stable) | AA (stable)
    C | C++
    40 N. Mill Rd | 40 S. Mill Rd
    Exhibit N | Exhibit North
    Revolving B Commitment | Revolving Commitment
    Closing C Statement | Closing Statement
    ☑ Yes ☐ No | ☐ Yes ☑ No
    ✓ | ✗`,
  negations: `Approved | Not approved
    Recourse | Non-recourse
    with interest | without interest
    is able | isn't able
    Yes | No
    no 10 day notice | 10 day notice
    not able | notable
    a typical case | atypical case
    = 5 | ≠ 5`,
  "long text": [
    edited(
      CLAUSE,
      ["90", "60"],
      ["shall", "shall not"],
      ["shall", "may"],
      ["audited", "unaudited"],
      ["audited ", ""],
      ["Agent", "Lender"],
      ["after", "before"],
      ["year", "quarter"],
      [/Borrower(.*)Agent/, "Agent$1Borrower"],
      [/ within.*/, ""],
      ["to the", "from the"],
    ),
    edited(
      DUTIES,
      ["retail", "rental"],
      ["billing", "booking"],
      ["Led", "Never led"],
      ["small", "large"],
    ),
    edited(
      `${CLAUSE} and ${CLAUSE}`,
      ["audited", "hardly audited"],
      ["shall", "shall fail to"],
      ["audited ", ""],
    ),
    edited("A shares carry one vote each at any general meeting of the company", [
      "A shares",
      "Shares",
    ]),
    edited("The contract is governed by the laws of Ireland and by no others", [
      "Ireland",
      "iceland",
    ]),
    edited("Roberts signed the report on behalf of the committee at its annual meeting", [
      "Roberts",
      "Robert",
    ]),
    edited(
      "The study measured how much nitrate the microeconomic model left out",
      ["nitrate", "nitrite"],
      ["micro", "macro"],
    ),
    edited("The agent may sell the collateral and apply the proceeds to the loans", [
      " and ",
      " or ",
    ]),
    edited("Martinez signed the report on behalf of the committee at its annual meeting", [
      "Martinez",
      "Martines",
    ]),
    edited("The holder may convert each note into shares of class a at the stated price", [
      "class a",
      "class",
    ]),
  ].join("\n"),
};

const pairsOf = (text) => text.split("\n").map((line) => line.trim().split(" | "));
const same = (a, b) => sameMeaning(readMeaning(a), readMeaning(b), new Work());

describe.each([
  ["the same", SAME, true],
  ["different", DIFFERENT, false],
])("%s", (_, kinds, expected) => {
  test.each(Object.entries(kinds))("%s", (_, text) => {
    expect(
      pairsOf(text).filter(([a, b]) => same(a, b) !== expected || same(b, a) !== expected),
    ).toEqual([]);
  });
});

test("texts that match share a bucket", () => {
  const texts = [...new Set([SAME, DIFFERENT].flatMap(Object.values).flatMap(pairsOf).flat())];
  const meanings = texts.map((text) => ({ text, meaning: readMeaning(text) }));
  const apart = meanings.flatMap((a) =>
    meanings
      .filter((b) => sameMeaning(a.meaning, b.meaning, new Work()))
      .filter(
        (b) =>
          !meaningBuckets(a.meaning).some((bucket) => meaningBuckets(b.meaning).includes(bucket)),
      )
      .map((b) => [a.text, b.text]),
  );
  expect(apart).toEqual([]);
});
