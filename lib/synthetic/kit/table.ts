import { sum } from "../dice";
import type { Cell } from "../fields";
import { CHECKBOX, checkbox } from "./form";
import { BLACK, TINT, WHITE } from "./marks";
import type { Content, Sheet, Style } from "./sheet";

export interface Column {
  head: Content;
  /** Its share of the page's width. */
  span: number;
  align: Style["align"];
  /** A heading merged over this column and its neighbours. */
  over?: string;
}

export const left = (head: Content, span = 1): Column => ({ head, span, align: "left" });
export const right = (head: Content, span = 1): Column => ({ head, span, align: "right" });
export const centre = (head: Content, span = 1): Column => ({ head, span, align: "center" });
export const under = (over: string, ...columns: Column[]) =>
  columns.map((column) => ({ ...column, over }));

/** A cell may hold a small table of its own. */
export type Slot = Content | { inset: Content[][] };

export interface Look {
  lines?: "ruled" | "grid" | "striped";
  size?: number;
}

const PAD = 3.5;
const INSET_ROW = 12;

const isInset = (slot: Slot) => typeof slot === "object" && "inset" in slot;
const isFlag = (slot: Slot): slot is Cell<boolean> =>
  typeof slot === "object" && "value" in slot && typeof slot.value === "boolean";

/** A table that repeats its header on every page it reaches. */
export class Table {
  private readonly columns: (Column & { x: number; width: number })[];
  private readonly lines: Look["lines"];
  private readonly size: number;
  private count = 0;

  constructor(
    private readonly sheet: Sheet,
    columns: Column[],
    { lines = "ruled", size = 8 }: Look = {},
  ) {
    const unit = sheet.width / sum(columns, (column) => column.span);
    this.columns = columns.map((column, at) => ({
      ...column,
      x: sheet.left + unit * sum(columns.slice(0, at), (each) => each.span),
      width: unit * column.span,
    }));
    this.lines = lines;
    this.size = size;
    sheet.need(64);
    this.header();
  }

  private styleAt(at: number, style: Style = {}): Style {
    const { width, align } = this.columns[at]!;
    return { size: this.size, width: width - 2 * PAD, align, ...style };
  }

  private header(): void {
    const { sheet, columns, lines } = this;
    const style = { bold: true, colour: lines === "striped" ? WHITE : BLACK };
    const heights = columns.map(({ head }, at) => sheet.heightOf(head, this.styleAt(at, style)));
    const tier = columns.some((column) => column.over) ? this.size + 7 : 0;
    const y = sheet.y;
    const height = tier + Math.max(...heights) + 6;
    if (lines === "ruled") sheet.rule(y + height - 1, { weight: 0.9, colour: BLACK });
    else
      sheet.fill(
        { x: sheet.left, y, width: sheet.width, height },
        lines === "grid" ? TINT : sheet.accent,
      );
    columns.forEach(({ head, over, x, width }, at) => {
      sheet.text(head, x + PAD, y + height - heights[at]! - 2, this.styleAt(at, style));
      const drop = over ? tier : 0;
      if (lines === "grid") sheet.frame({ x, y: y + drop, width, height: height - drop });
      if (!over || over === columns[at - 1]?.over) return;
      const merged = sum(columns, (column) => (column.over === over ? column.width : 0));
      sheet.structures.add("merged headers");
      sheet.text(over, x, y + 3.5, { ...style, size: this.size, width: merged, align: "center" });
      if (lines === "grid") sheet.frame({ x, y, width: merged, height: tier });
      else sheet.rule(y + tier - 1, { x: x + PAD, width: merged - 2 * PAD, colour: style.colour });
    });
    sheet.y += height;
  }

  /** Goes to the next page unless this much is left. */
  need(height: number): void {
    if (this.sheet.need(height)) this.header();
  }

  row(slots: Slot[], { total = false } = {}): void {
    const { sheet } = this;
    const style = (at: number) => this.styleAt(at, { bold: total });
    const heights = slots.map((slot, at) =>
      isInset(slot) ? slot.inset.length * INSET_ROW + 1 : sheet.heightOf(slot, style(at)),
    );
    const height = Math.max(...heights) + 5;
    this.need(height);
    const { y } = sheet;
    const shaded = total
      ? this.lines === "grid"
      : this.lines === "striped" && this.count++ % 2 === 1;
    if (shaded)
      sheet.fill({ x: sheet.left, y: y + 0.25, width: sheet.width, height: height - 0.25 }, TINT);
    if (total) sheet.rule(y + 0.25, { colour: BLACK });
    this.columns.forEach(({ x, width }, at) => {
      const slot = slots[at] ?? "";
      if (this.lines === "grid") sheet.frame({ x, y, width, height });
      if (isInset(slot)) this.inset(slot.inset, x + PAD, y + 3, width - 2 * PAD);
      else if (isFlag(slot)) checkbox(sheet, slot, x + (width - CHECKBOX) / 2, y + 3);
      else sheet.text(slot, x + PAD, y + 3.2, style(at));
    });
    sheet.y += height;
  }

  /** A line of sums, which is no record. Its figures fill the last columns. */
  total(label: string, ...figures: Content[]): void {
    const blanks = Array<string>(this.columns.length - figures.length - 1).fill("");
    this.row([label, ...blanks, ...figures], { total: true });
    // Without a grid, only the space under a total shows that it belongs to the rows above.
    if (this.lines !== "grid") this.sheet.y += 4;
  }

  /** A heading across the table, over the rows that follow. */
  band(title: Content): void {
    const { sheet } = this;
    this.need(4 * this.size + 20);
    sheet.text(title, sheet.left + PAD, sheet.y + 6, {
      size: this.size,
      bold: true,
      colour: sheet.accent,
    });
    sheet.y += this.size + 9;
  }

  private inset(rows: Content[][], x: number, y: number, room: number): void {
    this.sheet.structures.add("table in a cell");
    rows.forEach((row, down) =>
      row.forEach((content, across) => {
        const width = room / row.length;
        const area = { x: x + across * width, y: y + down * INSET_ROW, width, height: INSET_ROW };
        this.sheet.frame(area);
        this.sheet.text(content, area.x, area.y + 2.5, {
          size: 7,
          bold: !down,
          width,
          align: "center",
        });
      }),
    );
  }
}

/** A whole table at once. */
export function table(sheet: Sheet, columns: Column[], rows: Slot[][], look?: Look): Table {
  const drawn = new Table(sheet, columns, look);
  for (const row of rows) drawn.row(row);
  return drawn;
}

/** A table turned on its side: each record is a column, and each field a row. */
export function pivot(
  sheet: Sheet,
  columns: Column[],
  labels: string[],
  records: Content[][],
  look?: Look,
): void {
  sheet.structures.add("pivoted");
  const rows = labels.map((label, at) => [label, ...records.map((record) => record[at]!)]);
  sheet.need(Math.min(rows.length, 10) * 15 + 36);
  table(sheet, columns, rows, look);
  sheet.y += 12;
}
