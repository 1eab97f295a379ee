import { addDays, sum, times } from "../dice";
import { defineType } from "../document-type";
import { date, dollars, flag, group, list, optional, printNumber, text } from "../fields";
import {
  banner,
  boxes,
  centre,
  checkboxes,
  left,
  letterhead,
  masthead,
  pairs,
  paragraph,
  right,
  Table,
  under,
} from "../kit";
import { address, company, person, place } from "../names";

const BASES = [
  "Trade debt",
  "Unpaid rent",
  "Equipment lease",
  "Professional services",
  "Customer deposit",
  "Pending litigation over a supply contract",
];
const CREDITORS_A_SUBTOTAL = 25;

const fields = group("A bankruptcy schedule of creditors with unsecured claims.", {
  debtor: text("Name of the debtor."),
  case_number: text("Number of the bankruptcy case."),
  court: text("Full name of the court."),
  date_filed: date("Date on which the schedule was filed."),
  amended: flag("Whether the box for an amended filing is ticked."),
  creditors: list(
    "Every creditor. Subtotals are not creditors.",
    group("One creditor's claim.", {
      name: text("Creditor's name."),
      address: text("Creditor's mailing address, on one line."),
      account_digits: optional(text("Last four digits of the account number.")),
      date_incurred: optional(date("Date on which the debt was incurred.")),
      basis: text("Basis for the claim."),
      contingent: flag("Whether the claim is marked contingent (C)."),
      unliquidated: flag("Whether the claim is marked unliquidated (U)."),
      disputed: flag("Whether the claim is marked disputed (D)."),
      amount: dollars("Amount of the claim."),
    }),
  ),
  total_claims: dollars("Total of all unsecured claims."),
});

export const creditorSchedule = defineType({
  name: "creditor_schedule",
  domain: "D7",
  fields,
  invent(dice, size) {
    const date_filed = dice.date();
    const creditors = times(size, () => ({
      name: dice.chance(0.8) ? company(dice) : person(dice),
      address: address(dice),
      account_digits: dice.maybe(dice.code("####")),
      date_incurred: dice.maybe(addDays(date_filed, -dice.whole(20, 700)), 0.8),
      basis: dice.pick(BASES),
      contingent: dice.chance(0.2),
      unliquidated: dice.chance(0.2),
      disputed: dice.chance(0.25),
      amount: dice.amount(90, dice.pick([2000, 20_000, 250_000])),
    })).sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    return {
      debtor: company(dice),
      case_number: dice.code(`${date_filed.slice(2, 4)}-#####-ZZ`),
      court: `Bankruptcy Court for the District of ${place(dice)}`,
      date_filed,
      amended: dice.chance(0.4),
      creditors,
      total_claims: sum(creditors, (creditor) => creditor.amount),
    };
  },
  layouts: {
    form: {
      draw(sheet, schedule) {
        letterhead(
          sheet,
          "Schedule of Unsecured Claims",
          "Form U-6",
          "List every creditor in alphabetical order. Attach more pages as needed.",
        );
        boxes(
          sheet,
          [
            ["Debtor", schedule.debtor, 2],
            ["Case number", schedule.case_number],
          ],
          [
            ["Court", schedule.court, 2],
            ["Date filed", schedule.date_filed],
          ],
        );
        checkboxes(sheet, 1, [["Amended filing", schedule.amended]]);
        sheet.runningHead = [schedule.debtor, schedule.case_number];
        schedule.creditors.forEach((creditor, at) => {
          sheet.need(112);
          banner(sheet, `3.${at + 1}`);
          boxes(
            sheet,
            [
              ["Creditor's name", creditor.name, 2],
              ["Mailing address", creditor.address, 2],
              ["Amount of claim", creditor.amount],
            ],
            [
              ["Basis for the claim", creditor.basis, 2],
              ["Date incurred", creditor.date_incurred],
              ["Last 4 digits of account", creditor.account_digits, 2],
            ],
          );
          checkboxes(
            sheet,
            5,
            [
              ["Contingent", creditor.contingent],
              ["Unliquidated", creditor.unliquidated],
              ["Disputed", creditor.disputed],
            ],
            { framed: true },
          );
        });
        banner(sheet, "TOTAL");
        boxes(sheet, [["Total of unsecured claims", schedule.total_claims]]);
      },
    },
    exhibit: {
      landscape: true,
      face: "serif",
      draw(sheet, schedule) {
        masthead(sheet, schedule.court, "Exhibit F: Creditors Holding Unsecured Claims");
        pairs(sheet, 3, [
          ["In re", schedule.debtor],
          ["Case No.", schedule.case_number],
          ["Filed", schedule.date_filed],
        ]);
        checkboxes(sheet, 1, [["This exhibit is amended", schedule.amended]]);
        sheet.runningHead = [schedule.debtor, schedule.case_number];
        const columns = [
          ...under("Creditor", left("Name", 2.4), left("Address", 2.3)),
          left("Account", 0.8),
          left("Incurred", 1.1),
          left("Basis", 1.8),
          ...under("Status", centre("C", 0.35), centre("U", 0.35), centre("D", 0.35)),
          right("Amount", 1.3),
        ];
        const table = new Table(sheet, columns, { lines: "grid", size: 8.5 });
        for (let first = 0; first < schedule.creditors.length; first += CREDITORS_A_SUBTOTAL) {
          const rows = schedule.creditors.slice(first, first + CREDITORS_A_SUBTOTAL);
          for (const row of rows)
            table.row([
              row.name,
              row.address,
              row.account_digits,
              row.date_incurred,
              row.basis,
              row.contingent,
              row.unliquidated,
              row.disputed,
              row.amount,
            ]);
          table.total(
            "Subtotal",
            printNumber(
              sum(rows, (row) => row.amount.value),
              2,
              "$",
            ),
          );
        }
        table.total("Total claims", schedule.total_claims);
        paragraph(
          sheet,
          "C: contingent. U: unliquidated. D: disputed. Listing a claim is no admission that it is valid.",
        );
      },
    },
  },
  editions: [
    { layout: "form", size: 9 },
    { layout: "exhibit", size: 28 },
    { layout: "form", size: 78 },
    { layout: "exhibit", size: 80 },
    { layout: "form", size: 4, capture: "scan" },
  ],
});
