import { isObject, type Json } from "../../json/value";
import type { Citation } from "../../scoring";
import { tidyPlace } from "../places";

const THROUGHOUT = 0.9;

function hasOnlyKnownKeys(item: object): boolean {
  for (const key in item)
    if (key !== "field_path" && key !== "page" && key !== "bbox") return false;
  return true;
}

/** Reads citations, and notices conventions that would silently cost every grounding point. */
export class CitationReader {
  private boxes = 0;
  private inPixels = 0;
  private asCorners = 0;
  private offPage = 0;
  private onPageZero = 0;

  /** The usable citations, and how many were malformed. */
  read(value: Json | undefined): { citations: Citation[]; malformed: number } {
    if (value === undefined || value === null) return { citations: [], malformed: 0 };
    if (!Array.isArray(value)) return { citations: [], malformed: 1 };
    const citations: Citation[] = [];
    let malformed = 0;
    for (let at = 0; at < value.length; at++) {
      const item = value[at];
      const named = isObject(item) && typeof item.field_path === "string";
      if (!named || !tidyPlace(item)) malformed++;
      if (!named) continue;
      const { field_path, page, bbox } = item as unknown as Citation;
      // Copied only to leave other keys behind, since there can be a million of them.
      citations.push(
        hasOnlyKnownKeys(item) ? (item as unknown as Citation) : { field_path, page, bbox },
      );
      if (page === 0) this.onPageZero++;
      if (!bbox) continue;
      this.boxes++;
      if (bbox[0] > 1.5 || bbox[1] > 1.5 || bbox[2] > 1.5 || bbox[3] > 1.5) this.inPixels++;
      if (bbox[2] > bbox[0] && bbox[3] > bbox[1]) this.asCorners++;
      if (bbox[0] + bbox[2] > 1.05 || bbox[1] + bbox[3] > 1.05) this.offPage++;
    }
    return { citations, malformed };
  }

  warnings(): string[] {
    const warnings: string[] = [];
    const throughout = (count: number) => count > 0 && count >= THROUGHOUT * this.boxes;
    if (throughout(this.inPixels)) {
      warnings.push(
        "Boxes are in pixels or points, so none can hit. Give [x, y, width, height] as fractions of the page, from 0 to 1.",
      );
    } else if (throughout(this.asCorners) && this.offPage > this.boxes / 4) {
      warnings.push(
        "Boxes look like two corners [x1, y1, x2, y2], so few can hit. Give [x, y, width, height].",
      );
    }
    if (this.onPageZero)
      warnings.push(
        `Pages seem to count from 0: ${this.onPageZero} of the citations name page 0. Pages count from 1.`,
      );
    return warnings;
  }
}
