import { isObject, type Json } from "../../json/value";
import { isTruthKey, NAME_KEYS, type Side } from "../entries/key-names";
import type { Entry } from "../entries/types";
import { RECORD_KEYS, USAGE_KEYS } from "../predictions/answer/beside";
import type { Found, Search } from "../predictions/answer/types";
import { isModelText, startsLikeJson } from "../predictions/answer/model-text";
import { stepsOf } from "../predictions/answer/paths";
import type { Shape } from "../predictions/answer/shape";
import type { Sample } from "./samples";

/** What was decided in reading one document's answer or ground truth. */
export interface HowRead {
  format: string;
  /** Where the value was found below a wrapper, or "". */
  place: string;
  /** The key or column that named the document. */
  nameKey?: string;
  /** Keys and columns that are not scored. */
  passedOver?: string[];
  guessedColumns?: string[];
  /** Other places that could hold the value. */
  otherPlaces?: string[];
  /** Only the first document has one. */
  sample?: Sample;
}

const MAX_KEYS = 20;
const OWN_KEYS = new Set([...RECORD_KEYS, ...USAGE_KEYS, ...NAME_KEYS]);

/** A service's response is full of keys that nobody expects to be scored. */
const isOurs = ({ format }: Found) => format === "Records" || format === "Wrapped JSON";

function keysBeside({ value, nameKey }: Entry, found: Found, side: Side): string[] {
  if (!isObject(value) || !isOurs(found)) return [];
  const [wrapper] = stepsOf(found.place ?? "");
  const isFlat = wrapper === undefined && !("output" in value) && isObject(found.output);
  const isUnreadOutput = (key: string) =>
    key === "output" &&
    wrapper !== undefined &&
    wrapper in value &&
    (side === "truth" || !!found.isAtAnswerPath);
  const isRead = (key: string) =>
    key === wrapper ||
    key === nameKey ||
    !!found.tie?.includes(key) ||
    (OWN_KEYS.has(key) && !isUnreadOutput(key)) ||
    (isFlat && key in (found.output as object));
  return Object.keys(value)
    .filter((key) => !isRead(key))
    .slice(0, MAX_KEYS);
}

/** Text is not parsed for this, and nothing is searched below the second level. */
function couldHoldValue(value: Json | undefined, shape: Shape): boolean {
  if (typeof value === "string") return startsLikeJson(value) || isModelText(value);
  const fits = (each: Json | undefined) => shape.fit(each) > 0 || shape.fitsRows(each);
  return fits(value) || (isObject(value) && Object.values(value).some(fits));
}

/** `unknownKeys` are those inside the value that its schema lacks. */
export function howRead(
  entry: Entry,
  found: Found,
  { shape, side = "answer" }: Pick<Search, "shape" | "side">,
  unknownKeys: Iterable<string> = [],
) {
  const beside = keysBeside(entry, found, side);
  const members = isObject(entry.value) ? entry.value : {};
  const mayPick = (key: string) =>
    couldHoldValue(members[key], shape) && (side === "truth" || !isTruthKey(key, members));
  const unknown = [...unknownKeys];
  return {
    format: found.format ?? "Plain JSON",
    place: found.place ?? "",
    nameKey: entry.nameKey,
    passedOver: [...(found.sheet?.passedOver ?? beside), ...unknown],
    guessedColumns: found.sheet?.guessedColumns,
    otherPlaces: [...beside, ...unknown].filter(mayPick),
  } satisfies HowRead;
}
