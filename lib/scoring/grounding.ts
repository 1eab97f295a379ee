import type { Box, Evidence, Place } from "./types";
import { ROUNDING } from "./work";

const HIT_IOU = 0.5 - ROUNDING;
const MAX_STRAY_PAGES = 3;
const MAX_STRAY_BOXES = 20;

/** How well a cell's citations point at its evidence, worst first. */
export const Grounding = {
  PagesFlooded: 0,
  WrongPage: 1,
  BoxesFlooded: 2,
  Page: 3,
  Word: 4,
} as const;
export type Grounding = (typeof Grounding)[keyof typeof Grounding];

export const isPageHit = (grounding: Grounding) => grounding >= Grounding.BoxesFlooded;
export const isWordHit = (grounding: Grounding) => grounding === Grounding.Word;

export function hasBox<T extends Place>(place: T): place is T & { bbox: Box } {
  return !!place.bbox && place.bbox[2] > 0 && place.bbox[3] > 0;
}

export function anyBox(places: Place[]): boolean {
  for (let at = 0; at < places.length; at++) if (hasBox(places[at]!)) return true;
  return false;
}

const area = (box: Box) => box[2] * box[3];

/** Zero if either box has no positive size. */
function overlap(a: Box, b: Box): number {
  const height = Math.min(a[1] + a[3], b[1] + b[3]) - Math.max(a[1], b[1]);
  if (height <= 0) return 0;
  const width = Math.min(a[0] + a[2], b[0] + b[2]) - Math.max(a[0], b[0]);
  return width > 0 ? width * height : 0;
}

export function iou(a: Box, b: Box): number {
  const shared = overlap(a, b);
  return shared && shared / (a[2] * a[3] + b[2] * b[3] - shared);
}

export function envelopeOf(boxes: Box[]): Box {
  return boxes.reduce((a, b) => {
    const x = Math.min(a[0], b[0]);
    const y = Math.min(a[1], b[1]);
    return [x, y, Math.max(a[0] + a[2], b[0] + b[2]) - x, Math.max(a[1] + a[3], b[1] + b[3]) - y];
  });
}

function hitsOnPage(evidence: (Evidence & { bbox: Box })[], cited: Box[]): boolean {
  const reaches = (target: Box) => cited.some((box) => iou(box, target) >= HIT_IOU);
  const plain = evidence.filter((each) => !each.coarse).map((each) => each.bbox);
  const targets = new Set(plain);
  for (const { bbox: envelope } of evidence.filter((each) => each.coarse)) {
    const twins = plain.filter((box) => iou(box, envelope) >= 0.9 - ROUNDING);
    const lines = plain.filter(
      (box) => !twins.includes(box) && overlap(box, envelope) / area(box) >= 0.99 - ROUNDING,
    );
    for (const box of [...twins, ...lines]) targets.delete(box);
    const touching = cited.filter((box) => overlap(box, envelope) > 0);
    const spanned =
      reaches(envelope) ||
      (lines.length > 0 && touching.length > 0 && iou(envelopeOf(touching), envelope) >= HIT_IOU);
    if (
      spanned &&
      lines.every((line) => cited.some((box) => overlap(box, line) / area(line) >= 0.5 - ROUNDING))
    )
      return true;
  }
  return [...targets].some(reaches);
}

/** Both lists hold only places that have a page. */
export function ground(evidence: Evidence[], citations: Place[]): Grounding {
  if (evidence.length === 1 && citations.length === 1) {
    const gold = evidence[0]!;
    const cited = citations[0]!;
    if (gold.page !== cited.page) return Grounding.WrongPage;
    return gold.bbox && cited.bbox && iou(gold.bbox, cited.bbox) >= HIT_IOU
      ? Grounding.Word
      : Grounding.Page;
  }

  const pages = new Set(evidence.map((each) => each.page));
  const citedPages = [...new Set(citations.map((each) => each.page))];
  const rightPages = citedPages.filter((page) => pages.has(page));
  if (citedPages.length - rightPages.length > MAX_STRAY_PAGES) return Grounding.PagesFlooded;
  if (!rightPages.length) return Grounding.WrongPage;

  const goldBoxes = evidence.filter(hasBox);
  const citedBoxes = citations.filter(hasBox);
  const strays = citedBoxes.filter(
    ({ page, bbox }) =>
      !goldBoxes.some((gold) => gold.page === page && overlap(gold.bbox, bbox) > 0),
  );
  if (strays.length > MAX_STRAY_BOXES) return Grounding.BoxesFlooded;
  const hit = rightPages.some((page) =>
    hitsOnPage(
      goldBoxes.filter((each) => each.page === page),
      citedBoxes.filter((each) => each.page === page).map((each) => each.bbox),
    ),
  );
  return hit ? Grounding.Word : Grounding.Page;
}
