import { round, sum, times } from "../dice";
import { defineType } from "../document-type";
import {
  choice,
  date,
  decimal,
  dollars,
  group,
  integer,
  list,
  percent,
  printNumber,
  text,
  type CellsOf,
} from "../fields";
import { heading, left, letterhead, masthead, pairs, paragraph, right, Table, under } from "../kit";
import { company, place } from "../names";

const SECTORS = [
  "Consumer Staples",
  "Energy",
  "Financials",
  "Health Care",
  "Industrials",
  "Materials",
  "Utilities",
];

const holding = group("One position.", {
  issuer: text("Name of the company that issued the security."),
  security_id: text("The security's nine-character identifier."),
  sector: choice(
    "Industry sector, which may be printed once as a heading over its holdings.",
    SECTORS,
  ),
  shares: integer("Quantity of shares held."),
  fair_value: decimal("Market value of the position, in dollars."),
  percent_of_net_assets: percent("Weight of the position in the fund, such as 1.25 for 1.25%.", 3),
});

const fields = group("A fund's schedule of investments.", {
  fund_name: text("Full name of the fund."),
  adviser: text("The investment adviser that manages the fund."),
  report_date: date("Date as of which the holdings are stated."),
  total_investments: dollars("Fair value of all holdings."),
  net_assets: dollars("Net assets of the fund."),
  holdings: list("Every position. Sector subtotals and totals are not holdings.", holding),
});

function bySector(holdings: CellsOf<typeof holding>[]) {
  return SECTORS.map((sector) => {
    const rows = holdings.filter((row) => row.sector.value === sector);
    return { sector, rows, value: printNumber(sum(rows, (row) => row.fair_value.value)) };
  }).filter(({ rows }) => rows.length);
}

export const fundHoldings = defineType({
  name: "fund_holdings",
  domain: "D1",
  fields,
  invent(dice, size) {
    const positions = times(size, (at) => {
      const shares = dice.whole(4, 900) * 50;
      return {
        issuer: company(dice),
        security_id: dice.code("ZZ###??##"),
        sector: SECTORS[Math.floor((at * SECTORS.length) / size)]!,
        shares,
        fair_value: round(shares * dice.amount(8, 240)),
      };
    });
    const total_investments = sum(positions, (row) => row.fair_value);
    const net_assets = round(total_investments * dice.amount(1.005, 1.04, 5));
    return {
      fund_name: `${place(dice)} ${dice.pick(["Growth", "Value", "Equity Income", "Broad Market"])} Fund`,
      adviser: company(dice, "Asset Management"),
      report_date: dice.date(),
      total_investments,
      net_assets,
      holdings: positions.map((row) => ({
        ...row,
        percent_of_net_assets: round((100 * row.fair_value) / net_assets, 3),
      })),
    };
  },
  layouts: {
    schedule: {
      face: "serif",
      draw(sheet, fund) {
        masthead(sheet, fund.fund_name, "Schedule of Investments (Unaudited)", fund.report_date);
        sheet.runningHead = [fund.fund_name, "Schedule of Investments (continued)"];
        const columns = [
          left("Issuer", 3),
          left("Security ID", 1.2),
          right("Shares"),
          right("Fair Value ($)", 1.5),
          right("% of Net Assets", 1.3),
        ];
        const table = new Table(sheet, columns, { size: 9 });
        for (const { sector, rows, value } of bySector(fund.holdings)) {
          table.band(rows.map((row) => row.sector));
          for (const row of rows)
            table.row([
              row.issuer,
              row.security_id,
              row.shares,
              row.fair_value,
              row.percent_of_net_assets,
            ]);
          table.total(`Total ${sector}`, value, "");
        }
        table.total("Total Investments", fund.total_investments, "");
        table.row([
          "Other assets less liabilities",
          "",
          "",
          printNumber(fund.net_assets.value - fund.total_investments.value),
        ]);
        table.total("Net Assets", fund.net_assets, "100.000%");
        heading(sheet, "Notes to the Schedule");
        paragraph(
          sheet,
          "Listed securities are valued at the last sale price on their principal exchange. Where no price is readily available, fair value is determined in good faith by ",
          fund.adviser,
          " as the Fund's investment adviser, under the oversight of the Board of Trustees.",
        );
      },
    },
    custody: {
      landscape: true,
      draw(sheet, fund, { dice }) {
        letterhead(
          sheet,
          company(dice, "Trust"),
          "Custody Position Report",
          "Global securities services",
        );
        pairs(sheet, 2, [
          ["Fund", fund.fund_name],
          ["Report date", fund.report_date],
          ["Adviser", fund.adviser],
          ["Net assets", fund.net_assets],
        ]);
        sheet.runningHead = [fund.fund_name, fund.report_date];
        const columns = [
          ...under("Security", left("Identifier", 1.4), left("Issuer", 2.6), left("Sector", 1.5)),
          right("Quantity"),
          ...under(
            "Valuation (USD)",
            right("Book cost", 1.4),
            right("Market value", 1.4),
            right("Weight"),
          ),
        ];
        const table = new Table(sheet, columns, { lines: "striped" });
        for (const { rows, value } of bySector(fund.holdings)) {
          for (const row of rows) {
            const cost = printNumber(row.fair_value.value * dice.amount(0.6, 1.2, 4));
            table.row([
              row.security_id,
              row.issuer,
              row.sector,
              row.shares,
              cost,
              row.fair_value,
              row.percent_of_net_assets,
            ]);
          }
          table.total("Sector subtotal", value, "");
        }
        table.total("Total investments", fund.total_investments, "");
      },
    },
  },
  editions: [
    { layout: "schedule", size: 14 },
    { layout: "custody", size: 320 },
    { layout: "schedule", size: 2130 },
    { layout: "custody", size: 60, capture: "sideways" },
    { layout: "schedule", size: 12, capture: "image" },
  ],
});
