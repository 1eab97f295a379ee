import { round, sum, times } from "../dice";
import { defineType } from "../document-type";
import {
  date,
  decimal,
  group,
  integer,
  list,
  optional,
  printNumber,
  text,
  type CellsOf,
} from "../fields";
import { boxes, left, letterhead, masthead, pairs, right, table, Table, under } from "../kit";
import { address, company } from "../names";

const GARMENTS = [
  "Crew-neck T-shirt",
  "Hooded fleece jacket with zip pockets",
  "Oxford shirt",
  "Quilted vest, recycled fill, water repellent",
  "Chino trousers",
  "Merino cardigan",
];
const COLOURS = ["Navy", "Olive", "Charcoal", "Sand", "White", "Rust"];
const SIZES = ["S", "M", "L", "XL"];
const CARTONS_A_PALLET = 12;

const pieces = (size: string) => optional(integer(`Pieces in size ${size}.`));

const carton = group("One carton.", {
  carton_number: text("Number marked on the carton."),
  style: text("Style or article code."),
  description: text("Description of the garment, in full."),
  color: text("Color of the garment."),
  sizes: group("The carton's pieces by size.", {
    small: pieces("S"),
    medium: pieces("M"),
    large: pieces("L"),
    extra_large: pieces("XL"),
  }),
  quantity: integer("Pieces in the carton, in all sizes."),
  net_weight: decimal("Net weight, in kg.", 1),
  gross_weight: decimal("Gross weight, in kg.", 1),
});

const fields = group("A packing list for a shipment of garments.", {
  packing_list_number: text("Number of the packing list."),
  purchase_order: text("The buyer's purchase order (PO) number."),
  ship_date: date("Date of shipment."),
  shipper: text("Company that sends the goods."),
  consignee: text("Company to which the goods are shipped."),
  delivery_address: text("Address to which they are delivered, on one line."),
  container_number: optional(text("Number of the shipping container.")),
  total_pieces: integer("Pieces in the whole shipment."),
  cartons: list("Every carton. Pallet subtotals are not cartons.", carton),
});

type Carton = CellsOf<typeof carton>;

const bySize = ({ sizes }: Carton) => [sizes.small, sizes.medium, sizes.large, sizes.extra_large];
const goods = (row: Carton) => [row.carton_number, row.style, row.description, row.color];
const measures = (row: Carton) => [row.quantity, row.net_weight, row.gross_weight];
const weights = (rows: Carton[]) =>
  (["net_weight", "gross_weight"] as const).map((key) =>
    printNumber(
      sum(rows, (row) => row[key].value),
      1,
    ),
  );

export const packingList = defineType({
  name: "packing_list",
  domain: "D5",
  fields,
  invent(dice, size) {
    const cartons = times(size, (at) => {
      const count = () => dice.whole(1, 8) * 3;
      const sizes = {
        small: dice.maybe(count()),
        medium: count(),
        large: dice.maybe(count(), 0.85),
        extra_large: dice.maybe(count(), 0.5),
      };
      const quantity = sum(Object.values(sizes), (each) => each ?? 0);
      const net_weight = round(quantity * dice.amount(0.2, 0.45), 1);
      const garment = {
        style: dice.code("??-####"),
        description: dice.pick(GARMENTS),
        color: dice.pick(COLOURS),
      };
      return {
        carton_number: `C${String(at + 1).padStart(4, "0")}`,
        ...garment,
        sizes,
        quantity,
        net_weight,
        gross_weight: round(net_weight + dice.amount(0.8, 1.6), 1),
      };
    });
    return {
      packing_list_number: dice.code("PL-######"),
      purchase_order: dice.code("45########"),
      ship_date: dice.date(),
      shipper: company(dice, "Apparel"),
      consignee: company(dice, "Outfitters"),
      delivery_address: address(dice),
      container_number: dice.maybe(dice.code("ZZZU#######")),
      total_pieces: sum(cartons, (row) => row.quantity),
      cartons,
    };
  },
  layouts: {
    assortment: {
      draw(sheet, shipment, { dice }) {
        letterhead(sheet, shipment.shipper, "PACKING LIST", address(dice));
        pairs(sheet, 2, [
          ["Packing list no.", shipment.packing_list_number],
          ["Consignee", shipment.consignee],
          ["Purchase order", shipment.purchase_order],
          ["Deliver to", shipment.delivery_address],
          ["Ship date", shipment.ship_date],
          ["Container", shipment.container_number],
        ]);
        sheet.runningHead = ["Packing list (continued)", shipment.packing_list_number];
        const columns = [
          left("Carton", 0.8),
          left("Style"),
          left("Description", 2.2),
          left("Color", 0.9),
          left("Size breakdown", 2.2),
          right("Qty", 0.7),
          right("Net kg", 0.8),
          right("Gross kg", 0.9),
        ];
        const rows = shipment.cartons.map((row) => {
          const packed = bySize(row).flatMap((cell, at) =>
            cell.value === null ? [] : [{ size: SIZES[at]!, cell }],
          );
          return [
            ...goods(row),
            { inset: [packed.map(({ size }) => size), packed.map(({ cell }) => cell)] },
            ...measures(row),
          ];
        });
        table(sheet, columns, rows, { lines: "grid" }).total(
          "Total",
          shipment.total_pieces,
          ...weights(shipment.cartons),
        );
      },
    },
    pallets: {
      landscape: true,
      draw(sheet, shipment) {
        masthead(sheet, "Export Packing List");
        boxes(
          sheet,
          [
            ["Shipper", shipment.shipper, 2],
            ["Packing list number", shipment.packing_list_number],
            ["PO number", shipment.purchase_order],
            ["Date shipped", shipment.ship_date],
          ],
          [
            ["Consignee", shipment.consignee, 2],
            ["Delivery address", shipment.delivery_address, 2],
            ["Container number", shipment.container_number],
          ],
        );
        sheet.y += 10;
        sheet.runningHead = [shipment.shipper, shipment.packing_list_number];
        const columns = [
          left("Carton no.", 1.5),
          left("Style", 1.1),
          left("Description", 3.2),
          left("Color", 1.1),
          ...under("Pieces by size", ...SIZES.map((size) => right(size, 0.6))),
          right("Quantity"),
          ...under("Weight (kg)", right("Net"), right("Gross")),
        ];
        const drawn = new Table(sheet, columns);
        for (let first = 0; first < shipment.cartons.length; first += CARTONS_A_PALLET) {
          const rows = shipment.cartons.slice(first, first + CARTONS_A_PALLET);
          for (const row of rows) drawn.row([...goods(row), ...bySize(row), ...measures(row)]);
          drawn.total(
            `Pallet ${first / CARTONS_A_PALLET + 1}`,
            printNumber(
              sum(rows, (row) => row.quantity.value),
              0,
            ),
            ...weights(rows),
          );
        }
        drawn.total("Total pieces", shipment.total_pieces, "", "");
      },
    },
  },
  editions: [
    { layout: "assortment", size: 14 },
    { layout: "pallets", size: 36 },
    { layout: "assortment", size: 56 },
    { layout: "pallets", size: 20, capture: "rotated" },
    { layout: "pallets", size: 290 },
  ],
});
