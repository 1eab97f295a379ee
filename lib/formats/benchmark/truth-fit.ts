import { isObject, type Json } from "../../json/value";
import type { GoldDocument } from "../../scoring";
import { describeMisshapen, readLeaves, shapeOf, wantedBy } from "../predictions/answer/leaves";
import { Shape } from "../predictions/answer/shape";
import { stated } from "../predictions/loose";
import type { TruthFit } from "./types";

function hasOtherShape(gold: Json, shape: Shape): boolean {
  if (Array.isArray(gold)) return shape.forbidsList;
  return isObject(gold) ? shape.forbidsObject : shape.forbidsScalar;
}

/** How ground truth fits its schema. With `unwraps`, it also takes `{"value": 3}` for 3, in place. */
export function fitOf(
  { schema, gold }: Pick<GoldDocument, "schema" | "gold">,
  { unwraps = false, shape }: { unwraps?: boolean; shape?: Shape } = {},
): (TruthFit & { unwrapped: number }) | undefined {
  if (stated(gold) === undefined) return undefined;
  const root = shape ?? Shape.of(schema);
  const leaves = readLeaves(gold, root, { unwraps });
  const unknownKeys = [...leaves.unknownKeys];
  const has = (key: string) => isObject(gold) && Object.hasOwn(gold, key);
  const fields = Object.fromEntries(root.keys.map((key) => [key, has(key)]));
  const fit = { unknownKeys, fields, unwrapped: leaves.unwrapped };
  if (hasOtherShape(gold, root))
    return { ...fit, misfit: `is ${shapeOf(gold)}, but its schema asks for ${wantedBy(root)}` };
  if (!leaves.leaves && unknownKeys.length)
    return {
      ...fit,
      misfit: `shares no field with its schema: it has ${unknownKeys.slice(0, 5).join(", ")}`,
    };
  return { ...fit, misshapen: describeMisshapen(leaves) };
}
