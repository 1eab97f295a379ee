import { formatPath } from "../../../json/path";
import { isObject, type Json } from "../../../json/value";
import { stepsOf } from "./paths";
import type { Shape } from "./shape";

interface Fitted {
  output: Json;
  /** Turns a path into the list into a path into the output. */
  rename?: (path: string) => string;
  problem?: string;
}

/** Whether a list is the answer or its rows, and not something to search in. */
export function isAnswerList(list: Json[], shape: Shape): boolean {
  const rows = shape.rows();
  return (
    shape.allows("array") || list.some((item) => shape.countKnown(item) || rows?.countKnown(item))
  );
}

function withoutFirstIndex(path: string): string {
  return path.replace(/^\$?\[0]\.|^0\.|^\/0(?=\/)/, "");
}

/**
 * A list stands for its only object if that has the schema's top-level keys, else for the rows of
 * the schema's only top-level list.
 */
export function fitList(output: Json, shape: Shape): Fitted {
  if (!Array.isArray(output) || shape.allows("array")) return { output };
  const listKeys = shape.listKeys();
  const rows = shape.rows();
  const isWhole = (item: Json) => {
    const hasList = isObject(item) && listKeys.some((key) => Object.hasOwn(item, key));
    return shape.countKnown(item) + Number(hasList) > (rows?.countKnown(item) ?? 0);
  };
  if (output.length === 1 && isWhole(output[0]!))
    return { output: output[0]!, rename: withoutFirstIndex };

  const problem =
    output.length > 1 && output.every(isWhole)
      ? `the output is a list of ${output.length} answers, perhaps one a page. They are not merged: give one answer for the whole document.`
      : undefined;
  if (!rows) return { output, problem };
  const key = listKeys[0]!;
  const rename = (path: string) => {
    if (/^\[\d/.test(path)) return key + path;
    const steps = stepsOf(path);
    return /^\d+$/.test(steps[0] ?? "") ? formatPath([key, ...steps]) : path;
  };
  const fitsNoRow = rows.keys.length > 0 && output.length > 0 && !isAnswerList(output, shape);
  return {
    output: { [key]: output },
    rename,
    problem: fitsNoRow
      ? `the output is a list whose items have none of the schema's keys.`
      : problem,
  };
}
