import type { Segment } from "../../json/path";
import type { Json } from "../../json/value";
import { typesAt } from "../../review/typed-value";
import { unpackJson } from "../../store/packing";

/** The types that a stored schema allows in each of some places. */
export function findTypes({ schema, places }: { schema: Uint8Array[]; places: Segment[][] }) {
  const declared = unpackJson<Json>(schema);
  return places.map((place) => typesAt(declared, place));
}
