import { addTo } from "../../group-by";
import type { Cell } from "../fields";
import { fontOf, widthOf, type Face } from "./fonts";
import { BLACK, MUTED, RULE, type Area, type Colour, type Page, type Printing } from "./marks";

/**
 * Fixed text, a value, or one text that is the value of several cells, such as the heading over a
 * group of rows.
 */
export type Content = string | Cell | Cell[];

export interface Style {
  size?: number;
  bold?: boolean;
  face?: Face;
  colour?: Colour;
  /** Text wraps to this width, and is aligned within it. */
  width?: number;
  align?: "left" | "center" | "right";
}

export interface Stationery {
  landscape?: boolean;
  face?: Face;
}

export type Structure = "merged headers" | "pivoted" | "table in a cell";

export const LEADING = 1.18;
const MARGIN = 42;
const BODY_SIZE = 9;

export function textOf(content: Content): string {
  if (typeof content === "string") return content;
  return Array.isArray(content) ? (content[0]?.text ?? "") : content.text;
}

/**
 * Letter-size pages being laid out from the top down. Whatever draws a cell records where, so
 * evidence cannot drift.
 */
export class Sheet {
  readonly pages: Page[] = [];
  readonly printings = new Map<string, Printing[]>();
  readonly structures = new Set<Structure>();
  decoys = 0;

  readonly pageWidth: number;
  readonly pageHeight: number;
  readonly left = MARGIN;
  readonly width: number;
  /** The top of the free space on the current page. */
  y = MARGIN;
  /** Printed at the top of each later page. */
  runningHead?: [left: Content, right: Content];

  private readonly face: Face;
  private current = 0;

  constructor(
    { landscape, face = "sans" }: Stationery,
    readonly accent: Colour,
  ) {
    [this.pageWidth, this.pageHeight] = landscape ? [792, 612] : [612, 792];
    this.width = this.pageWidth - 2 * MARGIN;
    this.face = face;
    this.newPage();
  }

  get page(): Page {
    return this.pages[this.current]!;
  }

  newPage(): void {
    this.current = this.pages.length;
    this.pages.push({ fills: [], texts: [], formEntries: 0 });
    this.y = MARGIN;
    if (!this.runningHead) return;
    const style = { size: 8, colour: MUTED, width: this.width };
    this.text(this.runningHead[0], this.left, this.y, style);
    this.text(this.runningHead[1], this.left, this.y, { ...style, align: "right" });
    this.rule(this.y + 12);
    this.y += 24;
  }

  /** Turns the page unless this much is left of it, and says whether it did. */
  need(height: number): boolean {
    const full = this.y + height > this.pageHeight - MARGIN - 8;
    if (full) this.newPage();
    return full;
  }

  measure(
    content: Content,
    { size = BODY_SIZE, bold = false, face = this.face }: Style = {},
  ): number {
    return widthOf(textOf(content), fontOf(face, bold), size);
  }

  private wrap(text: string, style: Style): string[] {
    const { width = Infinity } = style;
    if (this.measure(text, style) <= width) return text ? [text] : [];
    const lines: string[] = [];
    for (const word of text.split(" ")) {
      if (lines.length && this.measure(`${lines.at(-1)} ${word}`, style) <= width)
        lines[lines.length - 1] += ` ${word}`;
      else lines.push(word);
    }
    return lines;
  }

  /** A blank is as high as one line. */
  heightOf(content: Content, style: Style = {}): number {
    return (
      Math.max(1, this.wrap(textOf(content), style).length) * (style.size ?? BODY_SIZE) * LEADING
    );
  }

  /** Draws with its top left at the given point, and returns its height. */
  text(content: Content, x: number, y: number, style: Style = {}): number {
    const {
      size = BODY_SIZE,
      bold = false,
      face = this.face,
      colour = BLACK,
      width: room = 0,
      align = "left",
    } = style;
    const lines = this.wrap(textOf(content), style).map((text, at) => {
      const width = this.measure(text, style);
      const indent = (room - width) * { left: 0, center: 0.5, right: 1 }[align];
      return {
        text,
        x: x + indent,
        y: y + at * size * LEADING,
        width,
        height: size,
        font: fontOf(face, bold),
        colour,
      };
    });
    this.page.texts.push(...lines);
    if (lines.length) this.record(content, lines);
    return Math.max(1, lines.length) * size * LEADING;
  }

  record(content: Content, lines: Printing["lines"]): void {
    if (typeof content === "string") return;
    for (const { path } of [content].flat())
      if (path !== null) addTo(this.printings, path, { page: this.current + 1, lines });
  }

  fill(area: Area, colour: Colour): void {
    this.page.fills.push({ ...area, colour });
  }

  rule(
    y: number,
    { x = this.left as number, width = this.width, weight = 0.5, colour = RULE } = {},
  ): void {
    this.fill({ x, y: y - weight / 2, width, height: weight }, colour);
  }

  frame({ x, y, width, height }: Area, colour = RULE): void {
    for (const edge of [y, y + height]) this.rule(edge, { x, width, colour });
    for (const edge of [x, x + width]) this.fill({ x: edge - 0.25, y, width: 0.5, height }, colour);
  }

  /** Adds the footers, which need the count of pages. */
  finish(): void {
    const y = this.pageHeight - MARGIN + 6;
    const style = { size: 7, colour: MUTED, width: this.width };
    for (const at of this.pages.keys()) {
      this.current = at;
      this.text("Synthetic document. Every name and figure is fictional.", this.left, y, style);
      this.text(`Page ${at + 1} of ${this.pages.length}`, this.left, y, {
        ...style,
        align: "right",
      });
    }
  }
}
