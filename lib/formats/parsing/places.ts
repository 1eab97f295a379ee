import { isObject, type Json } from "../../json/value";
import type { Box } from "../../scoring";

/** A number, or text that is one. */
export function readNumber(value: Json | undefined): number | null {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

function readBox(value: Json): Box | null {
  const parts = isObject(value)
    ? [value.x, value.y, value.width ?? value.w, value.height ?? value.h]
    : value;
  const box = Array.isArray(parts) ? parts.map(readNumber) : [];
  return box.length === 4 && !box.includes(null) ? (box as Box) : null;
}

/**
 * Makes `page` an integer or null and `bbox` four numbers or null, in place. Returns false if
 * either was given but unusable.
 */
export function tidyPlace(place: Record<string, Json | undefined>): boolean {
  let usable = true;
  const { page, bbox } = place;
  if (page !== undefined && page !== null && !Number.isInteger(page)) {
    usable = Number.isInteger(readNumber(page));
    place.page = usable ? readNumber(page) : null;
  }
  if (
    bbox !== undefined &&
    bbox !== null &&
    !(Array.isArray(bbox) && bbox.length === 4 && bbox.every(Number.isFinite))
  ) {
    place.bbox = readBox(bbox);
    usable &&= place.bbox !== null;
  }
  return usable;
}
