import { addDays, round, sum, times } from "../dice";
import { defineType } from "../document-type";
import {
  date,
  decimal,
  dollars,
  flag,
  group,
  integer,
  list,
  optional,
  percent,
  text,
  type CellsOf,
} from "../fields";
import {
  banner,
  boxes,
  checkboxes,
  heading,
  left,
  letterhead,
  masthead,
  pairs,
  paragraph,
  right,
  table,
  under,
  type Option,
} from "../kit";
import { address, company, country, place } from "../names";

const GOODS = [
  "Ball bearings of stainless steel, single row, sealed on both sides",
  "Woven cotton fabric, dyed",
  "Electric motors of an output not exceeding 750 W, with mounting brackets",
  "Porcelain tableware",
  "Wooden office furniture, unassembled, in cartons for retail sale",
  "Hand tools in sets",
  "Insulated copper wire on reels, fitted with connectors at one end",
  "Roasted coffee, not decaffeinated",
];

const fields = group("A customs entry for imported goods.", {
  entry_number: text("Number of the entry."),
  entry_date: date("Date on which the goods were entered, not that of their export."),
  port_of_entry: text("Port at which the goods were entered."),
  importer: group("The importer of record.", {
    name: text("Importer's name."),
    address: text("Importer's address, on one line."),
  }),
  consignee: optional(text("The ultimate consignee, if another party than the importer.")),
  broker: text("The customs broker who filed the entry."),
  carrier: text("The importing carrier."),
  bill_of_lading: text("Number of the bill of lading (B/L)."),
  export_date: date("Date on which the goods left the exporting country."),
  bond_number: optional(text("Number of the customs bond.")),
  in_transit_number: optional(text("Number of the in-transit movement.")),
  related_parties: flag("Whether the box saying that buyer and seller are related is ticked."),
  preference_claimed: flag("Whether the box claiming a trade preference is ticked."),
  bonded_warehouse: flag("Whether the box for a bonded warehouse is ticked."),
  inspection_required: flag("Whether the box for inspection is ticked."),
  lines: list(
    "Every line of merchandise. The total is not a line.",
    group("One line.", {
      line_number: integer("Number of the line or item."),
      description: text("Description of the goods or merchandise, in full."),
      tariff_code: text("Tariff classification, as printed."),
      origin: text("Country of origin."),
      quantity: integer("Net quantity, in units."),
      entered_value: decimal("Value for customs, in dollars."),
      duty_rate: percent("Rate of duty, such as 4.5 for 4.5%.", 1),
      duty_amount: decimal("Duty on the line, in dollars."),
    }),
  ),
  total_value: dollars("Total entered value."),
  total_duty: dollars("Total duty payable."),
});

const options = (entry: CellsOf<typeof fields>): Option[] => [
  ["Related parties", entry.related_parties],
  ["Preference claimed", entry.preference_claimed],
  ["Bonded warehouse", entry.bonded_warehouse],
  ["Inspection required", entry.inspection_required],
];

export const customsEntry = defineType({
  name: "customs_entry",
  domain: "D3",
  fields,
  invent(dice, size) {
    const entry_date = dice.date();
    const lines = times(size, (at) => {
      const entered_value = dice.amount(400, 60_000);
      const duty_rate = dice.amount(0, 14, 1);
      const goods = {
        description: dice.pick(GOODS),
        tariff_code: dice.code("####.##.####"),
        origin: country(dice),
        quantity: dice.whole(10, 4000),
      };
      return {
        line_number: at + 1,
        ...goods,
        entered_value,
        duty_rate,
        duty_amount: round((entered_value * duty_rate) / 100),
      };
    });
    return {
      entry_number: dice.code("ZZ?-#######-#"),
      entry_date,
      port_of_entry: `Port ${place(dice)}`,
      importer: { name: company(dice), address: address(dice) },
      consignee: dice.maybe(company(dice), 0.5),
      broker: company(dice, "Brokerage"),
      carrier: company(dice, "Lines"),
      bill_of_lading: dice.code("ZZ??########"),
      export_date: addDays(entry_date, -dice.whole(9, 40)),
      bond_number: dice.maybe(dice.code("##?######")),
      in_transit_number: dice.maybe(dice.code("IT-######"), 0.3),
      related_parties: dice.chance(0.4),
      preference_claimed: dice.chance(0.5),
      bonded_warehouse: dice.chance(0.3),
      inspection_required: dice.chance(0.4),
      lines,
      total_value: sum(lines, (line) => line.entered_value),
      total_duty: sum(lines, (line) => line.duty_amount),
    };
  },
  layouts: {
    summary: {
      draw(sheet, entry, { dice }) {
        masthead(sheet, "Entry Summary", `Customs Service of ${country(dice)}`);
        boxes(
          sheet,
          [
            ["1. Entry No.", entry.entry_number],
            ["2. Entry date", entry.entry_date],
            ["3. Port of entry", entry.port_of_entry],
            ["4. Bond No.", entry.bond_number],
          ],
          [
            ["5. Importing carrier", entry.carrier, 2],
            ["6. Bill of lading", entry.bill_of_lading],
            ["7. Export date", entry.export_date],
          ],
          [
            ["8. Importer name", entry.importer.name],
            ["9. Importer address", entry.importer.address],
            ["10. Ultimate consignee", entry.consignee],
          ],
          [
            ["11. Broker or filer", entry.broker, 2],
            ["12. In-transit No.", entry.in_transit_number],
            ["13. Reference", dice.code("REF-#####")],
          ],
        );
        checkboxes(sheet, 4, options(entry), { framed: true });
        sheet.runningHead = ["Entry Summary Continuation Sheet", entry.entry_number];
        banner(sheet, "MERCHANDISE");
        const columns = [
          left("Line No.", 0.6),
          left("Description of merchandise", 2.7),
          left("Tariff code", 1.25),
          left("Origin"),
          right("Net quantity", 0.85),
          right("Entered value", 1.1),
          ...under("Duty", right("Rate", 0.7), right("Amount")),
        ];
        const rows = entry.lines.map((line) => [
          line.line_number,
          line.description,
          line.tariff_code,
          line.origin,
          line.quantity,
          line.entered_value,
          line.duty_rate,
          line.duty_amount,
        ]);
        table(sheet, columns, rows, { lines: "grid" });
        banner(sheet, "TOTALS AND DECLARATION");
        boxes(sheet, [
          ["14. Total entered value", entry.total_value],
          ["15. Total duty", entry.total_duty],
        ]);
        paragraph(
          sheet,
          "I declare that I am the importer of record or its authorized agent, and that the prices and quantities set out above are true.",
        );
      },
    },
    worksheet: {
      face: "mono",
      draw(sheet, entry) {
        letterhead(sheet, entry.broker, "ENTRY WORKSHEET", "Licensed customs broker");
        pairs(sheet, 2, [
          ["ENTRY NO", entry.entry_number],
          ["ENTERED", entry.entry_date],
          ["IMPORTER", entry.importer.name],
          ["PORT", entry.port_of_entry],
          ["ADDRESS", entry.importer.address],
          ["EXPORTED", entry.export_date],
          ["CONSIGNEE", entry.consignee],
          ["B/L", entry.bill_of_lading],
          ["CARRIER", entry.carrier],
          ["BOND", entry.bond_number],
          ["IN-TRANSIT", entry.in_transit_number],
        ]);
        checkboxes(sheet, 4, options(entry));
        sheet.runningHead = ["ENTRY WORKSHEET", entry.entry_number];
        for (const line of entry.lines) {
          sheet.need(90);
          sheet.rule(sheet.y + 2);
          sheet.y += 9;
          pairs(sheet, 3, [
            ["LINE", line.line_number],
            ["TARIFF", line.tariff_code],
            ["ORIGIN", line.origin],
            ["QTY", line.quantity],
            ["VALUE", line.entered_value],
            ["RATE", line.duty_rate],
          ]);
          pairs(sheet, 1, [
            ["GOODS", line.description],
            ["DUTY AMT", line.duty_amount],
          ]);
        }
        heading(sheet, "RECAP");
        pairs(sheet, 2, [
          ["TOTAL VALUE", entry.total_value],
          ["TOTAL DUTY", entry.total_duty],
        ]);
      },
    },
  },
  editions: [
    { layout: "summary", size: 9 },
    { layout: "worksheet", size: 12 },
    { layout: "summary", size: 70 },
    { layout: "summary", size: 8, capture: "scan" },
    { layout: "worksheet", size: 6, capture: "rotated" },
  ],
});
