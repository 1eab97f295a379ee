// A pool joins values of one axis into one slice: `language:de|fr`, or `language:!en` for all the
// others. It is written as a tag of that axis, so it goes wherever a tag does.
import { axisOf, valueOf } from "../../formats/names/tags";

export interface Pool {
  /** The tags that it names. */
  named: string[];
  /** It holds the axis's other tags. */
  isExcept: boolean;
}

export function writePool({ named, isExcept }: Pool): string {
  if (named.length === 1 && !isExcept) return named[0]!;
  const values = named.map((tag) => valueOf(tag).replace(/[\\|]|^!/g, "\\$&"));
  return `${axisOf(named[0]!)}:${isExcept ? "!" : ""}${values.toSorted().join("|")}`;
}

export function readPool(tag: string): Pool {
  const isExcept = valueOf(tag).startsWith("!");
  const values = valueOf(tag)
    .slice(Number(isExcept))
    .match(/(\\.|[^|])+/g) ?? [""];
  const named = values.map((value) => `${axisOf(tag)}:${value.replace(/\\(.)/g, "$1")}`);
  return { named, isExcept };
}
