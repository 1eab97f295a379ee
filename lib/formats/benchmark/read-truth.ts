// One document's ground truth is found in its entry as an answer would be, but a fault is refused.
import { UserError } from "../../errors";
import { isObject, type Json } from "../../json/value";
import { withKeywords } from "../../scoring";
import { isSchemaName, isTruthName } from "../entries/key-names";
import { originOf, type Entry } from "../entries/types";
import { hasFormerNames } from "../fields/former-names";
import { renameValue } from "../fields/rename";
import { howRead } from "../guess/how-read";
import { checkShape } from "../disk/limits";
import { findAnswer } from "../predictions/answer/find";
import type { Found } from "../predictions/answer/types";
import { fitList } from "../predictions/answer/lists";
import { Shape } from "../predictions/answer/shape";
import { fitOf } from "./truth-fit";
import type { TruthNotes } from "./types";

/** The key at which a record has its own schema, beside its ground truth. */
export function schemaKeyOf(value: Json | undefined): string | undefined {
  const keys = isObject(value) ? Object.keys(value) : [];
  const key = keys.find((each) => /schema/i.test(each) && isSchemaName(each));
  if (key === undefined || !keys.some((each) => each !== key && isTruthName(each)))
    return undefined;
  const schema = (value as Record<string, Json>)[key];
  return isObject(schema) || (typeof schema === "string" && schema.includes("{")) ? key : undefined;
}

function faultOf({ fault, broken, missedPath, tie, output, error }: Found, where: string) {
  if (fault) return fault;
  if (missedPath)
    return `${where} has nothing at "${missedPath}", which was picked for the ground truth.`;
  if (broken && broken.cause !== "empty")
    return `${where}: the ground truth does not parse: ${broken.detail}.`;
  if (tie && output === undefined)
    return `${where}: the ground truth could be at any of ${tie.join(", ")}. Pick one (--truth-path).`;
  if (error && output === undefined) return `${where} holds an error, and no ground truth.`;
}

/** A record's `tags` and schema are its own, unless the schema has a field of that name. */
function withoutOwnKeys(entry: Entry, shape: Shape): { entry: Entry; tags?: Json } {
  const { value, isRecord } = entry;
  const schemaKey = schemaKeyOf(value);
  if (!isObject(value) || !(isRecord || schemaKey)) return { entry };
  const isWrapped = Object.keys(value).some((key) => key === "output" || isTruthName(key));
  const hasTags =
    "tags" in value && (!shape.declares("tags") || (isWrapped && shape.countKnown(value) === 1));
  const members = Object.entries(value).filter(
    ([key]) => key !== schemaKey && !(hasTags && key === "tags"),
  );
  return {
    entry: { ...entry, value: Object.fromEntries(members) },
    tags: hasTags ? value.tags : undefined,
  };
}

/** The ground truth is null where the entry says that there is none. */
export function readTruth(whole: Entry, declared: Json, answerPath?: string) {
  const where = originOf(whole);
  const shape = Shape.of(declared);
  const { entry, tags } = withoutOwnKeys(whole, shape);
  const found = findAnswer(entry, { shape, side: "truth", what: where, answerPath });
  const fault = faultOf(found, where);
  if (fault) throw new UserError("bad_input", fault);

  const given = found.broken ? null : (found.output ?? null);
  checkShape(given, where);
  const gold = fitList(given, shape).output;
  const fit = fitOf({ schema: declared, gold }, { unwraps: !found.isVerbatim, shape });
  const { fieldsWithoutColumn = [], signs } = found.sheet ?? {};
  const unscored = fieldsWithoutColumn.map((field) => ({
    field,
    keywords: { evaluation_config: "skip" },
  }));
  const notes: TruthNotes = {
    ...howRead(entry, found, { shape, side: "truth" }),
    where,
    fit,
    signs,
    fieldsWithoutColumn,
    changes: [
      ...(found.place ? [`from ${found.place}`] : []),
      ...(found.sheet && answerPath ? [`from ${answerPath}`] : []),
      ...(gold !== given || fit?.unwrapped ? ["reshaped"] : []),
    ],
  };
  const named = hasFormerNames(declared) ? renameValue(gold, shape) : gold;
  return { schema: withKeywords(declared, unscored), gold: named, tags, notes };
}
