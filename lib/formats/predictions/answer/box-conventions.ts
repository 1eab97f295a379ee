import type { Place } from "../../../scoring";

const THROUGHOUT = 0.9;

export const noBoxes = () => ({ boxes: 0, inPixels: 0, asCorners: 0, offPage: 0, onPageZero: 0 });
export type BoxCounts = ReturnType<typeof noBoxes>;

export function countBox(counts: BoxCounts, { page, bbox }: Place): void {
  if (page === 0) counts.onPageZero++;
  if (!bbox) return;
  counts.boxes++;
  if (bbox[0] > 1.5 || bbox[1] > 1.5 || bbox[2] > 1.5 || bbox[3] > 1.5) counts.inPixels++;
  if (bbox[2] > bbox[0] && bbox[3] > bbox[1]) counts.asCorners++;
  if (bbox[0] + bbox[2] > 1.05 || bbox[1] + bbox[3] > 1.05) counts.offPage++;
}

/** Notices conventions that would silently cost every grounding point. */
export function boxWarnings(documents: BoxCounts[]): string[] {
  const total = (key: keyof BoxCounts) => documents.reduce((sum, counts) => sum + counts[key], 0);
  const throughout = (count: number) => count > 0 && count >= THROUGHOUT * total("boxes");
  const warnings: string[] = [];
  if (throughout(total("inPixels"))) {
    warnings.push(
      "Boxes are in pixels or points, so none can hit. Give [x, y, width, height] as fractions of the page, from 0 to 1.",
    );
  } else if (throughout(total("asCorners")) && total("offPage") > total("boxes") / 4) {
    warnings.push(
      "Boxes look like two corners [x1, y1, x2, y2], so few can hit. Give [x, y, width, height].",
    );
  }
  if (total("onPageZero"))
    warnings.push(
      `Pages seem to count from 0: ${total("onPageZero")} of the citations name page 0. Pages count from 1.`,
    );
  return warnings;
}
