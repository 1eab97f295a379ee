import type { PDFPageProxy } from "pdfjs-dist";
import type { Box } from "../../scoring";

/**
 * Words that stand together, measured in points on the page turned so that they read from left to
 * right.
 */
export interface Phrase {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  frame: Frame;
}

export interface Line {
  page: number;
  baseline: number;
  size: number;
  /** From left to right. */
  phrases: Phrase[];
}

/** The page as displayed, and the direction in which most of its text runs. */
interface Frame {
  page: number;
  width: number;
  height: number;
  cos: number;
  sin: number;
}

// In ems. A typewriter's space is 0.6; a wider gap than WIDEST_SPACE parts two columns.
const ASCENT = 0.8;
const DESCENT = 0.2;
const NARROWEST_SPACE = 0.12;
const WIDEST_SPACE = 0.7;
const SAME_LINE = 0.4;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

async function readRuns(page: PDFPageProxy): Promise<Phrase[]> {
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const [a, b, c, d, e, f] = transform as [number, number, number, number, number, number];
  const directions = DIRECTIONS.map(([cos, sin]) => ({
    frame: { page: page.pageNumber, width, height, cos, sin },
    runs: [] as Phrase[],
    letters: 0,
  }));
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item) || !item.str.trim()) continue;
    const [ux, uy, vx, vy, px, py] = item.transform as [
      number,
      number,
      number,
      number,
      number,
      number,
    ];
    const direction =
      directions[Math.round(Math.atan2(b * ux + d * uy, a * ux + c * uy) / (Math.PI / 2)) & 3]!;
    const { frame } = direction;
    const x = a * px + c * py + e;
    const y = b * px + d * py + f;
    const left = x * frame.cos + y * frame.sin;
    const baseline = y * frame.cos - x * frame.sin;
    direction.runs.push({
      text: item.str,
      left,
      right: left + item.width,
      baseline,
      size: Math.hypot(vx, vy),
      frame,
    });
    direction.letters += item.str.length;
  }
  // Text that runs another way is a stamp or a watermark.
  return directions.reduce((most, each) => (each.letters > most.letters ? each : most)).runs;
}

function joinRuns(runs: Phrase[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (const run of runs.sort((a, b) => a.left - b.left)) {
    const last = phrases.at(-1);
    const gap = last ? (run.left - last.right) / Math.min(run.size, last.size) : Infinity;
    if (!last || gap > WIDEST_SPACE) phrases.push(run);
    else {
      last.text += (gap > NARROWEST_SPACE ? " " : "") + run.text;
      last.right = Math.max(last.right, run.right);
    }
  }
  return phrases;
}

/** A page's text layer, from top to bottom as a reader would hold it. */
export async function readLines(page: PDFPageProxy): Promise<Line[]> {
  const lines: Line[] = [];
  for (const run of (await readRuns(page)).sort((a, b) => a.baseline - b.baseline)) {
    const last = lines.at(-1);
    if (last && run.baseline - last.baseline <= SAME_LINE * run.size) last.phrases.push(run);
    else
      lines.push({ page: page.pageNumber, baseline: run.baseline, size: run.size, phrases: [run] });
  }
  return lines.map((line) => ({ ...line, phrases: joinRuns(line.phrases) }));
}

/**
 * The text layer places runs, not letters, so a place inside a run is estimated from usual letter
 * widths.
 */
function roughWidth(text: string): number {
  let width = 0;
  for (const letter of text)
    width += /[ .,:;'fijlrtI()/-]/.test(letter) ? 0.29 : /[A-Zmw]/.test(letter) ? 0.7 : 0.54;
  return width;
}

export function slicePhrase(phrase: Phrase, start: number, end = phrase.text.length): Phrase {
  const scale = (phrase.right - phrase.left) / roughWidth(phrase.text);
  const at = (index: number) => phrase.left + scale * roughWidth(phrase.text.slice(0, index));
  return { ...phrase, text: phrase.text.slice(start, end), left: at(start), right: at(end) };
}

/**
 * How much of the page's width two spans share; the gap between them, negated, if they share none.
 */
export function sharedWidth(
  a: { left: number; right: number },
  b: { left: number; right: number },
): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

/** Whether `next` is on the same page, and at most `ems` lower. */
export function follows(line: Line, next: Line, ems: number): boolean {
  return (
    next.page === line.page && next.baseline - line.baseline <= ems * Math.max(line.size, next.size)
  );
}

export function placeOf({ left, right, baseline, size, frame }: Phrase): {
  page: number;
  bbox: Box;
} {
  const { page, width, height, cos, sin } = frame;
  const top = baseline - ASCENT * size;
  const bottom = baseline + DESCENT * size;
  const within = (fraction: number) => Math.min(1, Math.max(0, fraction));
  const xs = [left * cos - top * sin, right * cos - bottom * sin].map((x) => within(x / width));
  const ys = [left * sin + top * cos, right * sin + bottom * cos].map((y) => within(y / height));
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  const bbox = [x, y, Math.max(...xs) - x, Math.max(...ys) - y].map(
    (each) => Math.floor(each * 1e4) / 1e4,
  );
  return { page, bbox: bbox as Box };
}
