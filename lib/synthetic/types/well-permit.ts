import { addDays, times } from "../dice";
import { defineType } from "../document-type";
import { date, decimal, flag, group, integer, list, optional, text, type CellsOf } from "../fields";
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
  plat,
  right,
  table,
  under,
  type Entry,
  type Option,
} from "../kit";
import { address, company, person, phone, place } from "../names";

const STRINGS = [
  ["Conductor", 26, 20],
  ["Surface", 17.5, 13.375],
  ["Intermediate", 12.25, 9.625],
  ["Production", 8.75, 5.5],
] as const;
const FEET_A_SECTION = 5280;
const REMARKS = [
  "A closed-loop mud system will be used and all cuttings will be hauled to a licensed disposal site within thirty days of rig release.",
  "The surface owner has been notified in writing, and the access road will follow the existing ranch track along the north fence line.",
  "The operator requests an exception to the spacing rule because a pipeline easement crosses the regular location on this tract.",
];

const ticked = (option: string) => flag(`Whether the box for ${option} is ticked.`);

const fields = group("An application for a permit to drill a well.", {
  permit_number: text("Number that the agency gave the permit."),
  date_filed: date("Date on which the application was filed."),
  operator: group("The company that will operate the well.", {
    name: text("Operator's name."),
    address: text("Operator's mailing address, on one line."),
    phone: text("Operator's phone number, as printed."),
    bond_number: optional(text("Number of the plugging bond.")),
  }),
  lease_name: text("Name of the lease or unit."),
  well_number: text("Number of the well on the lease."),
  field_name: optional(text("Name of the oil or gas field.")),
  county: text("County of the surface location."),
  location: group("The surveyed surface location.", {
    section: integer("Number of the section."),
    township: text("Township, such as 12N."),
    range: text("Range, such as 7W."),
    north_line_feet: integer("Distance from the section's north line, in feet."),
    west_line_feet: integer("Distance from the section's west line, in feet."),
  }),
  target_formation: optional(text("The formation that the well is to reach.")),
  elevation: optional(integer("Ground elevation, in feet.")),
  total_depth: integer("Proposed total depth, in feet."),
  lease_acres: decimal("Area of the lease, in acres.", 1),
  spud_date: optional(date("Date on which drilling is expected to start.")),
  contractor: optional(text("The drilling contractor.")),
  purpose: group("Purpose of the filing.", {
    new_drill: ticked("a new well"),
    deepen: ticked("deepening"),
    re_enter: ticked("re-entry"),
    plug_back: ticked("plugging back"),
  }),
  well_type: group("Type of well.", {
    oil: ticked("oil"),
    gas: ticked("gas"),
    injection: ticked("injection"),
    storage: ticked("storage"),
  }),
  conditions: group("Conditions that apply.", {
    horizontal: ticked("a horizontal bore"),
    sour_gas: ticked("hydrogen sulfide"),
    public_land: ticked("public land"),
    flood_plain: ticked("a flood plain"),
  }),
  casing: list(
    "The casing program.",
    group("One casing string.", {
      string: text("Type of casing string."),
      hole_size: decimal("Diameter of the hole, in inches.", 3),
      casing_size: decimal("Outside diameter of the pipe, in inches.", 3),
      setting_depth: integer("Depth at which it is set, in feet."),
      cement_sacks: optional(integer("Sacks of cement.")),
    }),
  ),
  remarks: optional(text("The applicant's remarks, in full.")),
  signed_by: text("Name of the person who certifies the application."),
  approval_date: optional(date("Date on which the agency approved it.")),
});

type Permit = CellsOf<typeof fields>;

const options = ({ purpose, well_type, conditions }: Permit): Option[] => [
  ["New drill", purpose.new_drill],
  ["Deepen", purpose.deepen],
  ["Re-enter", purpose.re_enter],
  ["Plug back", purpose.plug_back],
  ["Oil", well_type.oil],
  ["Gas", well_type.gas],
  ["Injection", well_type.injection],
  ["Storage", well_type.storage],
  ["Horizontal bore", conditions.horizontal],
  ["Sour gas (H2S)", conditions.sour_gas],
  ["Public land", conditions.public_land],
  ["In a flood plain", conditions.flood_plain],
];
const survey = ({ location }: Permit): Entry[] => [
  ["Section", location.section],
  ["Township", location.township],
  ["Range", location.range],
  ["Feet from north line", location.north_line_feet],
  ["Feet from west line", location.west_line_feet],
];
const casing = (permit: Permit) =>
  permit.casing.map((row) => [
    row.string,
    row.hole_size,
    row.casing_size,
    row.setting_depth,
    row.cement_sacks,
  ]);
const OATH =
  "I certify that I am authorized to make this application, and that the facts stated in it are true and complete to the best of my knowledge.";

export const wellPermit = defineType({
  name: "well_permit",
  domain: "D2",
  fields,
  invent(dice, size) {
    const date_filed = dice.date();
    const total_depth = dice.whole(420, 1480) * 10;
    const purpose = dice.whole(0, 3);
    const type = dice.whole(0, 3);
    return {
      permit_number: dice.code("DP-######"),
      date_filed,
      operator: {
        name: company(dice, "Petroleum"),
        address: address(dice),
        phone: phone(dice),
        bond_number: dice.maybe(dice.code("B-#####")),
      },
      lease_name: `${place(dice)} Ranch`,
      well_number: `${dice.whole(1, 40)}${dice.code("-?")}`,
      field_name: dice.maybe(`${place(dice)} Basin`),
      county: place(dice),
      location: {
        section: dice.whole(1, 36),
        township: `${dice.whole(1, 40)}N`,
        range: `${dice.whole(1, 30)}W`,
        north_line_feet: dice.whole(330, 4950),
        west_line_feet: dice.whole(330, 4950),
      },
      target_formation: dice.maybe(`${place(dice)} Shale`),
      elevation: dice.maybe(dice.whole(300, 5200)),
      total_depth,
      lease_acres: dice.amount(40, 1280, 1),
      spud_date: dice.maybe(addDays(date_filed, dice.whole(30, 120))),
      contractor: dice.maybe(company(dice, "Drilling"), 0.5),
      purpose: {
        new_drill: purpose === 0,
        deepen: purpose === 1,
        re_enter: purpose === 2,
        plug_back: purpose === 3,
      },
      well_type: { oil: type === 0, gas: type === 1, injection: type === 2, storage: type === 3 },
      conditions: {
        horizontal: dice.chance(0.5),
        sour_gas: dice.chance(0.3),
        public_land: dice.chance(0.4),
        flood_plain: dice.chance(0.3),
      },
      casing: times(size, (at) => {
        const [string, hole_size, casing_size] = STRINGS[STRINGS.length - size + at]!;
        const setting_depth = Math.round((total_depth * (at + 1) * (at + 1)) / (size * size));
        return {
          string,
          hole_size,
          casing_size,
          setting_depth,
          cement_sacks: dice.maybe(dice.whole(12, 190) * 5, 0.8),
        };
      }),
      remarks: dice.maybe(dice.pick(REMARKS), 0.8),
      signed_by: person(dice),
      approval_date: dice.maybe(addDays(date_filed, dice.whole(5, 25)), 0.4),
    };
  },
  layouts: {
    boxed: {
      draw(sheet, permit, { dice }) {
        const { operator } = permit;
        letterhead(
          sheet,
          `${place(dice)} Oil and Gas Commission`,
          "Application for Permit to Drill",
          "Form DP-1. Type or print; leave blank what does not apply.",
        );
        boxes(sheet, [
          ["1. Permit No.", permit.permit_number],
          ["2. Date filed", permit.date_filed],
          ["3. Bond No.", operator.bond_number],
        ]);
        banner(sheet, "A. OPERATOR AND LOCATION");
        boxes(
          sheet,
          [
            ["4. Operator name", operator.name, 2],
            ["5. Mailing address", operator.address, 2],
            ["6. Telephone", operator.phone],
          ],
          [
            ["7. Lease name", permit.lease_name, 2],
            ["8. Well No.", permit.well_number],
            ["9. Field name", permit.field_name, 2],
          ],
          [
            ["10. County", permit.county],
            ["11. Ground elevation (ft)", permit.elevation],
            ["12. Total depth (ft)", permit.total_depth],
            ["13. Acres in lease", permit.lease_acres],
          ],
          [
            ["14. Expected spud date", permit.spud_date],
            ["15. Drilling contractor", permit.contractor, 2],
            ["16. Target formation", permit.target_formation],
          ],
          survey(permit).map(([label, value], at) => [`${17 + at}. ${label}`, value]),
        );
        banner(sheet, "B. PURPOSE, WELL TYPE AND CONDITIONS (mark all that apply)");
        checkboxes(sheet, 4, options(permit), { framed: true });
        banner(sheet, "C. CASING PROGRAM");
        const columns = [
          left("String", 1.5),
          ...under("Diameter (in)", right("Hole"), right("Casing")),
          right("Setting depth (ft)"),
          right("Cement (sacks)"),
        ];
        table(sheet, columns, casing(permit), { lines: "grid" });
        banner(sheet, "D. LOCATION PLAT");
        plat(
          sheet,
          permit.location.west_line_feet.value / FEET_A_SECTION,
          permit.location.north_line_feet.value / FEET_A_SECTION,
        );
        banner(sheet, "E. CERTIFICATION");
        boxes(sheet, [["22. Remarks", permit.remarks]]);
        paragraph(sheet, OATH);
        boxes(sheet, [
          ["23. Signed by", permit.signed_by, 2],
          ["24. Approval date (agency use only)", permit.approval_date],
        ]);
      },
    },
    typewritten: {
      face: "serif",
      draw(sheet, permit, { dice }) {
        const { operator } = permit;
        const blanks = { blanks: true };
        masthead(
          sheet,
          `State of ${place(dice)}`,
          "Department of Mineral Resources",
          "Notice of Intention to Drill",
        );
        pairs(
          sheet,
          2,
          [
            ["Permit number", permit.permit_number],
            ["Filed on", permit.date_filed],
            ["Operator", operator.name],
            ["Phone", operator.phone],
            ["Address", operator.address],
            ["Plugging bond", operator.bond_number],
          ],
          blanks,
        );
        heading(sheet, "Description of the well");
        pairs(
          sheet,
          2,
          [
            ["Lease", permit.lease_name],
            ["Well number", permit.well_number],
            ["Field", permit.field_name],
            ["County", permit.county],
            ["Elevation, feet", permit.elevation],
            ["Proposed depth", permit.total_depth],
            ["Acreage", permit.lease_acres],
            ["Spud date", permit.spud_date],
            ["Contractor", permit.contractor],
            ["Objective", permit.target_formation],
            ...survey(permit),
          ],
          blanks,
        );
        heading(sheet, "Check each that applies");
        checkboxes(sheet, 4, options(permit));
        heading(sheet, "Proposed casing and cement");
        table(
          sheet,
          [
            left("Casing string"),
            right("Hole size"),
            right("Pipe size"),
            right("Depth set"),
            right("Sacks"),
          ],
          casing(permit),
          { size: 9 },
        );
        heading(sheet, "Certificate");
        pairs(sheet, 1, [["Remarks", permit.remarks]], blanks);
        paragraph(sheet, OATH);
        pairs(
          sheet,
          2,
          [
            ["Signed", permit.signed_by],
            ["Date approved", permit.approval_date],
          ],
          blanks,
        );
      },
    },
  },
  editions: [
    { layout: "boxed", size: 4 },
    { layout: "typewritten", size: 3 },
    { layout: "boxed", size: 3, capture: "scan" },
    { layout: "typewritten", size: 4, capture: "upside down" },
    { layout: "boxed", size: 2 },
  ],
});
