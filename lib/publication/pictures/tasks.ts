import { cutTo, lettering, widthOf, wrapTo, type Style } from "./lettering";
import { PICTURE_SIZE, type Picture, type PictureRow } from "./types";

// The site's own colours, from app/globals.css.
const INK = "#0f172a";
const SOFT = "#556377";
const RULE = "#e2e8f0";
const BLUE = "#2563eb";

const { width: WIDTH, height: HEIGHT } = PICTURE_SIZE;
const LEFT = 64;
const RIGHT = WIDTH - 64;
const FIRST_ROW = 264;
const ROW_HEIGHT = 58;
const VALUE_WIDTH = 150;

const SITE = { size: 26, colour: INK, bold: true };
const TITLE = { size: 52, colour: INK, bold: true };
const ASIDE = { size: 26, colour: SOFT };
const NAME = { size: 32, colour: INK };
const VALUE = { ...NAME, bold: true };
const MARK = { size: 22, colour: "#fff", bold: true };
const INTEREST = { size: 23, colour: INK };

const box = (x: number, y: number, width: number, height: number, fill: string, radius = 0) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}"/>`;

const fitted = (text: string, x: number, y: number, end: number, style: Style) =>
  lettering(cutTo(end - x, text, style), x, y, style);

const toTheRight = (text: string, y: number, style: Style, end = RIGHT) =>
  lettering(text, end - widthOf(text, style), y, style);

function rowOf({ rank, name, value, aside = "" }: PictureRow, at: number): string[] {
  const y = FIRST_ROW + at * ROW_HEIGHT;
  const asideEnd = RIGHT - Math.max(VALUE_WIDTH, widthOf(value, VALUE));
  const nameEnd = asideEnd - widthOf(aside, ASIDE) - 24;
  return [
    box(LEFT, y - 40, RIGHT - LEFT, 1, RULE),
    rank ? lettering(String(rank), LEFT, y, { ...NAME, colour: SOFT }) : "",
    fitted(name, rank ? LEFT + 56 : LEFT, y, nameEnd, rank === 1 ? VALUE : NAME),
    toTheRight(aside, y, ASIDE, asideEnd),
    toTheRight(value, y, { ...VALUE, colour: BLUE }),
  ];
}

function subtitleOf({ subtitle, verifiedName }: Picture): string[] {
  const y = 196;
  if (!verifiedName) return [fitted(subtitle, LEFT, y, RIGHT, ASIDE)];
  const mark = cutTo(480, `Verified team: ${verifiedName}`, MARK);
  const start = RIGHT - widthOf(mark, MARK) - 32;
  return [
    fitted(subtitle, LEFT, y, start - 24, ASIDE),
    box(start, y - 28, RIGHT - start, 40, BLUE, 10),
    lettering(mark, start + 16, y, MARK),
  ];
}

function interestOf({ interest }: Picture): string[] {
  if (!interest) return [];
  const lines = wrapTo(RIGHT - LEFT, interest, INTEREST);
  const first = lines.length > 1 ? 578 : 593;
  return [
    box(0, 540, WIDTH, HEIGHT - 540, "#f1f5f9"),
    ...lines.map((line, at) => lettering(line, LEFT, first + 30 * at, INTEREST)),
  ];
}

export async function drawPicture(picture: Picture & { siteName: string }): Promise<Uint8Array> {
  const { siteName, date, title, rows } = picture;
  const parts = [
    box(0, 0, WIDTH, HEIGHT, "#fff"),
    box(0, 0, WIDTH, 12, INK),
    fitted(siteName, LEFT, 72, RIGHT - widthOf(date, ASIDE) - 32, SITE),
    toTheRight(date, 72, ASIDE),
    fitted(title, LEFT, 150, RIGHT, TITLE),
    ...subtitleOf(picture),
    ...rows.flatMap(rowOf),
    ...interestOf(picture),
  ];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${parts.join("")}</svg>`;
  // Every task's process loads this file, and few of them draw.
  const { default: sharp } = await import("sharp");
  return sharp(Buffer.from(svg)).removeAlpha().png().toBuffer();
}
