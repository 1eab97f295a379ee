import { round, times } from "../dice";
import { defineType } from "../document-type";
import {
  choice,
  date,
  dollars,
  flag,
  group,
  integer,
  optional,
  text,
  year,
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
  pivot,
  right,
  table,
  under,
  type Entry,
  type Option,
} from "../kit";
import { company, person, place } from "../names";

const CONDITIONS = ["Poor", "Fair", "Good", "Excellent"];
const PARTS =
  "Seats,Carpets,Dashboard,Headliner,Body panels,Paint,Glass,Lamps,Engine,Transmission,Brakes,Tires".split(
    ",",
  );
const FINDINGS = [
  "Needs repair or replacement",
  "More wear than is usual for the age",
  "Light wear only",
  "As new",
];
const fitted = (item: string) => flag(`Whether the loss vehicle is marked as having ${item}.`);

const fields = group(
  "An insurer's valuation of a written-off vehicle. Comparable vehicles are not wanted.",
  {
    claim_number: text("The insurer's claim number."),
    owner: text("Name of the insured owner."),
    loss_date: date("Date of the loss."),
    lienholder: optional(text("Lender with a lien on the vehicle.")),
    loss_vehicle: group("The vehicle that was lost, and none of those it is compared with.", {
      vin: text("Vehicle identification number."),
      year: year("Model year."),
      make: text("Manufacturer."),
      model: text("Model and trim."),
      odometer: integer("Mileage on the odometer."),
      condition: choice("Overall condition before the loss.", CONDITIONS),
      base_value: dollars("Market value before adjustments."),
      adjustment: dollars(
        "Net adjustment for mileage and condition; negative if printed in parentheses.",
      ),
      adjusted_value: dollars("Value after adjustments."),
    }),
    equipment: group("Options fitted to the loss vehicle.", {
      sunroof: fitted("a sunroof"),
      navigation: fitted("navigation"),
      leather_seats: fitted("leather seats"),
      tow_package: fitted("a tow package"),
    }),
    deductible: dollars("The policy's deductible."),
    settlement: dollars("Net amount offered to the owner, not an earlier offer that it replaces."),
  },
);

type Valuation = CellsOf<typeof fields>;

const facts = ({ loss_vehicle: car }: Valuation): Entry[] => [
  ["VIN", car.vin],
  ["Year", car.year],
  ["Make", car.make],
  ["Model", car.model],
  ["Odometer", car.odometer],
  ["Condition", car.condition],
  ["Base value", car.base_value],
  ["Adjustment", car.adjustment],
  ["Adjusted value", car.adjusted_value],
];
const options = ({ equipment }: Valuation): Option[] => [
  ["Sunroof", equipment.sunroof],
  ["Navigation", equipment.navigation],
  ["Leather seats", equipment.leather_seats],
  ["Tow package", equipment.tow_package],
];
const claim = (report: Valuation): Entry[] => [
  ["Claim number", report.claim_number],
  ["Date of loss", report.loss_date],
  ["Owner", report.owner],
  ["Lienholder", report.lienholder],
];
const METHOD =
  "Each comparable vehicle was offered for sale in the local market in the ninety days before the loss. Its price is adjusted for mileage, condition and equipment.";

export const vehicleValuation = defineType({
  name: "vehicle_valuation",
  domain: "D4",
  fields,
  invent(dice) {
    const base_value = dice.whole(1400, 2600) * 10;
    const adjustment = dice.amount(-1900, 900);
    const deductible = dice.pick([250, 500, 1000]);
    const adjusted_value = round(base_value + adjustment);
    return {
      claim_number: dice.code("CL-##-######"),
      owner: person(dice),
      loss_date: dice.date(),
      lienholder: dice.maybe(company(dice, "Credit"), 0.5),
      loss_vehicle: {
        vin: dice.code("0ZZ??##?#?#######"),
        year: dice.whole(2016, 2021),
        make: dice.pick(["Mockari", "Fauxhall", "Figmenta"]),
        model: `${dice.pick(["Fable", "Riddle", "Whimsy"])} ${dice.pick(["LX", "GT", "Touring", "Sport"])}`,
        odometer: dice.whole(18_000, 120_000),
        condition: dice.pick(CONDITIONS),
        base_value,
        adjustment,
        adjusted_value,
      },
      equipment: {
        sunroof: dice.chance(0.5),
        navigation: dice.chance(0.5),
        leather_seats: dice.chance(0.5),
        tow_package: dice.chance(0.3),
      },
      deductible,
      settlement: round(adjusted_value - deductible),
    };
  },
  layouts: {
    comparison: {
      draw(sheet, report, { dice, size, decoy }) {
        letterhead(sheet, company(dice, "Mutual"), "Market Valuation Report", "Total loss unit");
        pairs(sheet, 2, claim(report));
        heading(sheet, "Side-by-side comparison");
        const columns = [
          left("", 0.8),
          right("Loss vehicle"),
          ...under("Comparable vehicles", ...times(size, (at) => right(`No. ${at + 1}`))),
        ];
        const cars = [report, ...times(size, decoy)].map((each) =>
          facts(each).map(([, value]) => value),
        );
        pivot(
          sheet,
          columns,
          facts(report).map(([label]) => label),
          cars,
          { lines: "striped" },
        );
        heading(sheet, "Equipment on the loss vehicle");
        checkboxes(sheet, 4, options(report));
        heading(sheet, "Method");
        paragraph(sheet, METHOD);
        heading(sheet, "Offer");
        pairs(sheet, 1, [
          ["Vehicle value", report.loss_vehicle.adjusted_value],
          ["Less deductible", report.deductible],
          ["Net settlement", report.settlement],
        ]);
      },
    },
    dossier: {
      face: "serif",
      draw(sheet, report, { dice, size, decoy }) {
        masthead(sheet, company(dice, "Appraisals"), "Total Loss Valuation File");
        pairs(sheet, 2, claim(report));
        paragraph(
          sheet,
          `This file holds an inspection sheet for the loss vehicle and for each of ${size} comparable vehicles, in the order of inspection. ${METHOD}`,
        );
        sheet.runningHead = ["Total Loss Valuation File", report.claim_number];
        const needle = dice.whole(2, size);
        for (let at = 0; at <= size; at++) {
          const car = at === needle ? report : decoy();
          const entries = facts(car);
          sheet.newPage();
          heading(
            sheet,
            `Inspection sheet ${at + 1}: ${at === needle ? "loss vehicle" : "comparable vehicle"}`,
          );
          banner(sheet, "IDENTIFICATION AND VALUE");
          boxes(sheet, entries.slice(0, 3), entries.slice(3, 6), entries.slice(6));
          banner(sheet, "EQUIPMENT");
          checkboxes(sheet, 4, options(car), { framed: true });
          banner(sheet, "INSPECTION");
          const findings = PARTS.map((part) => {
            const rating = dice.whole(0, CONDITIONS.length - 1);
            return [part, CONDITIONS[rating]!, FINDINGS[rating]!];
          });
          table(sheet, [left("Component"), left("Rating"), left("Finding", 3)], findings, {
            lines: "grid",
            size: 9,
          });
          paragraph(
            sheet,
            `Seen at ${place(dice)} by ${person(dice)}. Tread depth was ${dice.whole(3, 10)}/32 in at the front and ${dice.whole(3, 10)}/32 in at the rear. The service history is ${dice.pick(["complete", "partial", "missing"])}.`,
          );
          if (at !== needle) continue;
          paragraph(
            sheet,
            "The earlier offer of ",
            decoy().settlement,
            " is withdrawn. After a deductible of ",
            report.deductible,
            " the net settlement due to ",
            report.owner,
            " is ",
            report.settlement,
            ", payable on transfer of title.",
          );
        }
      },
    },
  },
  editions: [
    { layout: "comparison", size: 3 },
    { layout: "dossier", size: 12 },
    { layout: "comparison", size: 2 },
    { layout: "dossier", size: 50 },
    { layout: "comparison", size: 3, capture: "image" },
  ],
});
