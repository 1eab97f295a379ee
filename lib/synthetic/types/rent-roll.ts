import { MONTHS } from "../../scoring";
import { addDays, round, sum, times } from "../dice";
import { defineType } from "../document-type";
import {
  capitalize,
  choice,
  date,
  decimal,
  group,
  integer,
  list,
  mapValues,
  optional,
  percent,
  printNumber,
  text,
  year,
  type CellsOf,
} from "../fields";
import {
  heading,
  left,
  letterhead,
  masthead,
  pairs,
  pivot,
  right,
  Table,
  under,
  type Entry,
  type Sheet,
} from "../kit";
import { address, company, person, place } from "../names";

/** The usual size of each line of the operating statement, in percent of the rent. */
const INCOME = {
  gross_rent: 100,
  vacancy_loss: -6,
  concessions: -1,
  bad_debt: -1,
  parking: 3,
  laundry: 1,
  late_fees: 0.5,
  pet_fees: 0.7,
};
const EXPENSES = {
  payroll: 9,
  management_fee: 4,
  advertising: 0.8,
  legal: 0.5,
  office: 0.6,
  electricity: 2,
  gas: 1.4,
  water: 2.5,
  trash: 0.9,
  repairs: 4,
  landscaping: 1.1,
  cleaning: 1,
  security: 0.7,
  insurance: 3,
  property_tax: 10,
};
const LINES = {
  ...INCOME,
  total_income: 0,
  ...EXPENSES,
  total_expenses: 0,
  net_operating_income: 0,
};
const PLANS = ["Studio", "1 bed", "2 bed", "3 bed"];
const UNITS_A_FLOOR = 12;

const labelOf = (key: string) => capitalize(key.replaceAll("_", " "));
const byMonth = <T>(make: (month: string) => T) =>
  Object.fromEntries(MONTHS.map((month) => [month, make(month)]));
const month = (name: string) =>
  group(
    `The column for ${capitalize(name)}.`,
    mapValues(LINES, (_, key) =>
      integer(`${labelOf(key)} in ${capitalize(name)}, in dollars; negative if in parentheses.`),
    ),
  );

const unit = group("One apartment.", {
  unit: text("Number of the unit."),
  floor_plan: choice("Type of apartment.", PLANS),
  square_feet: integer("Area in square feet (sq ft)."),
  tenant: optional(text("Name of the resident. A vacant unit has none.")),
  lease_start: optional(date("First day of the lease.")),
  lease_end: optional(date("Last day of the lease.")),
  monthly_rent: optional(decimal("Rent under the lease, not the market rent.")),
});

const fields = group("An apartment building's rent roll, with last year's operating statement.", {
  property_name: text("Name of the property."),
  property_address: text("Address of the property, on one line."),
  manager: text("The management company."),
  report_date: date("Date as of which the rent roll is stated."),
  occupancy: percent("Share of units that are let, such as 92.5 for 92.5%.", 1),
  units: list("Every unit, vacant ones included. Floor subtotals are not units.", unit),
  statement_year: year("Year that the operating statement covers."),
  statement: group("The operating statement, month by month.", byMonth(month)),
});

type Roll = CellsOf<typeof fields>;

const facts = (roll: Roll): Entry[] => [
  ["Property", roll.property_name],
  ["Report date", roll.report_date],
  ["Address", roll.property_address],
  ["Occupancy", roll.occupancy],
];
const terms = (row: CellsOf<typeof unit>) => [
  row.floor_plan,
  row.square_feet,
  row.tenant,
  row.lease_start,
  row.lease_end,
  row.monthly_rent,
];

function statement(sheet: Sheet, roll: Roll, months: string[]): void {
  sheet.newPage();
  heading(sheet, "Operating statement (USD)");
  pairs(sheet, 1, [["Statement year", roll.statement_year]]);
  const quarter = (name: string) => `Quarter ${Math.floor(MONTHS.indexOf(name) / 3) + 1}`;
  const columns = months.flatMap((name) =>
    under(quarter(name), right(capitalize(name.slice(0, 3)))),
  );
  const records = months.map((name) => Object.values(roll.statement[name]!));
  pivot(sheet, [left("Account", 2.2), ...columns], Object.keys(LINES).map(labelOf), records, {
    lines: "striped",
  });
}

export const rentRoll = defineType({
  name: "rent_roll",
  domain: "D8",
  fields,
  invent(dice, size) {
    const report_date = dice.date();
    const units = times(size, (at) => {
      const plan = dice.whole(0, 3);
      const start = addDays(report_date, -dice.whole(5, 350));
      const square_feet = 420 + plan * 260 + dice.whole(0, 18) * 5;
      const lease = dice.chance(0.88)
        ? {
            tenant: person(dice),
            lease_start: start,
            lease_end: addDays(start, 364),
            monthly_rent: Math.round(square_feet * dice.amount(0.3, 0.4)) * 5,
          }
        : { tenant: null, lease_start: null, lease_end: null, monthly_rent: null };
      return {
        unit: String(100 * Math.floor(at / UNITS_A_FLOOR + 1) + (at % UNITS_A_FLOOR) + 1),
        floor_plan: PLANS[plan]!,
        square_feet,
        ...lease,
      };
    });
    const rent = sum(units, (row) => row.square_feet * 1.75);
    const figure = (share: number) =>
      Math.round(
        (rent * share * (share === 100 ? dice.amount(0.98, 1.02, 4) : dice.amount(0.7, 1.3))) / 100,
      );
    return {
      property_name: `${place(dice)} ${dice.pick(["Court", "Commons", "Terrace"])} Apartments`,
      property_address: address(dice),
      manager: company(dice, "Residential"),
      report_date,
      occupancy: round((100 * units.filter((row) => row.tenant).length) / size, 1),
      units,
      statement_year: Number(report_date.slice(0, 4)) - 1,
      statement: byMonth(() => {
        const income = mapValues(INCOME, figure);
        const expenses = mapValues(EXPENSES, figure);
        const total_income = sum(Object.values(income), Number);
        const total_expenses = sum(Object.values(expenses), Number);
        return {
          ...income,
          total_income,
          ...expenses,
          total_expenses,
          net_operating_income: total_income - total_expenses,
        };
      }),
    };
  },
  layouts: {
    ledger: {
      landscape: true,
      draw(sheet, roll) {
        letterhead(sheet, roll.manager, "Rent Roll", "Property management");
        pairs(sheet, 2, facts(roll));
        sheet.runningHead = [roll.property_name, roll.report_date];
        const columns = [
          left("Unit"),
          left("Floor plan"),
          left("Sq ft", 0.7),
          left("Tenant", 2),
          ...under("Lease", left("Start"), left("End")),
          ...under("Monthly rent", right("Actual"), right("Market")),
        ];
        const table = new Table(sheet, columns);
        for (let first = 0; first < roll.units.length; first += UNITS_A_FLOOR) {
          const rows = roll.units.slice(first, first + UNITS_A_FLOOR);
          const market = (row: CellsOf<typeof unit>) => row.square_feet.value * 2;
          for (const row of rows) table.row([row.unit, ...terms(row), printNumber(market(row))]);
          table.total(
            `Floor ${first / UNITS_A_FLOOR + 1} total`,
            printNumber(sum(rows, (row) => row.monthly_rent.value ?? 0)),
            printNumber(sum(rows, market)),
          );
        }
        statement(sheet, roll, MONTHS);
      },
    },
    owner: {
      face: "serif",
      draw(sheet, roll) {
        masthead(sheet, roll.property_name, "Owner's Rent Roll");
        pairs(sheet, 2, [...facts(roll), ["Managed by", roll.manager]]);
        sheet.runningHead = [roll.property_name, roll.report_date];
        for (let first = 0; first < roll.units.length; first += 4) {
          const rows = roll.units.slice(first, first + 4);
          const labels = [
            "Floor plan",
            "Square feet",
            "Resident",
            "Lease start",
            "Lease end",
            "Monthly rent",
          ];
          pivot(
            sheet,
            [left("Unit", 0.8), ...rows.map((row) => right(row.unit))],
            labels,
            rows.map(terms),
            {
              lines: "grid",
              size: 8.5,
            },
          );
        }
        statement(sheet, roll, MONTHS.slice(0, 6));
        statement(sheet, roll, MONTHS.slice(6));
      },
    },
  },
  editions: [
    { layout: "ledger", size: 24 },
    { layout: "owner", size: 16 },
    { layout: "ledger", size: 96 },
    { layout: "owner", size: 12 },
    { layout: "ledger", size: 20, capture: "rotated" },
  ],
});
