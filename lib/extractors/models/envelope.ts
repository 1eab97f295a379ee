import { readNumber } from "../../formats/parsing/places";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { mapSchemas, rootBranches } from "../../scoring";
import type { Extraction } from "../extractor";

export const DATA = "extracted_data";
const CITATIONS = "field_citations";
const CONFIDENCE = "field_confidence";

/** What a model may be asked for beside the values. */
export interface Extras {
  citations?: boolean;
  confidence?: boolean;
}

const PATH_REQUEST = `"field_path" is the value's path inside "${DATA}", such as rows[0].amount, with indexes from 0.`;
const CITATION_REQUEST =
  `Under "${CITATIONS}", list for each value that is not null the page it is printed on. ${PATH_REQUEST} ` +
  `"page" is the page's position in the file, counted from 1, whatever number is printed on it.`;
const CONFIDENCE_REQUEST =
  `Under "${CONFIDENCE}", list each value, null ones too, with your confidence in it. ${PATH_REQUEST} ` +
  `"confidence" is the probability, from 0 to 1, that the value is right: of values given 0.8, four in five should be.`;

/** What the prompt says of the extras. Empty without any. */
export function envelopeRequest({ citations, confidence }: Extras): string {
  const asked = [citations && CITATION_REQUEST, confidence && CONFIDENCE_REQUEST].filter(Boolean);
  return asked.length ? [`Put the extracted values under "${DATA}".`, ...asked].join(" ") : "";
}

/** A list, since structured output takes no map. */
const listByPath = (key: string, type: string): JsonObject => ({
  type: "array",
  items: {
    type: "object",
    properties: { field_path: { type: "string" }, [key]: { type } },
    required: ["field_path", key],
  },
});

/** Structured output takes nothing else at the root. */
export function isOneObject(schema: Json): boolean {
  const branches = rootBranches(schema);
  return branches.length === 1 && branches[0]!.types.join() === "object";
}

/**
 * Puts a schema inside an object, beside the extras that are wanted. Its references
 * still hold.
 */
export function envelop(schema: Json, { citations, confidence }: Extras): JsonObject {
  const moved = mapSchemas(schema, (each) =>
    typeof each.$ref === "string" && !/^#\/(\$defs|definitions)\//.test(each.$ref)
      ? { ...each, $ref: each.$ref.replace(/^#/, `#/properties/${DATA}`) }
      : each,
  );
  const entries = Object.entries(isObject(moved) ? moved : {});
  const staysAtRoot = ([keyword]: [string, Json]) =>
    ["$schema", "$id", "$defs", "definitions"].includes(keyword);
  const properties = {
    [DATA]: Object.fromEntries(entries.filter((entry) => !staysAtRoot(entry))),
    ...(citations && { [CITATIONS]: listByPath("page", "integer") }),
    ...(confidence && { [CONFIDENCE]: listByPath("confidence", "number") }),
  };
  const root = Object.fromEntries(entries.filter(staysAtRoot));
  return { type: "object", properties, required: Object.keys(properties), ...root };
}

function numbersByPath(list: Json | undefined, key: string): [string, number][] | undefined {
  if (!Array.isArray(list)) return undefined;
  return list.filter(isObject).flatMap((entry): [string, number][] => {
    const number = readNumber(entry[key]);
    if (typeof entry.field_path !== "string" || !Number.isFinite(number)) return [];
    return [[entry.field_path.replace(new RegExp(`^${DATA}(\\.|(?=\\[))`), ""), number!]];
  });
}

/** An answer that ignores the envelope is taken as the data itself. */
export function openEnvelope(
  answer: Json,
): Pick<Extraction, "output" | "citations" | "confidence"> {
  if (!isObject(answer) || answer[DATA] === undefined) return { output: answer };
  const citations = numbersByPath(answer[CITATIONS], "page")
    ?.filter(([, page]) => Number.isInteger(page))
    .map(([field_path, page]) => ({ field_path, page }));
  // Of several scores for one path, the highest comes last and so counts.
  const scores = numbersByPath(answer[CONFIDENCE], "confidence")?.sort((a, b) => a[1] - b[1]);
  return { output: answer[DATA], citations, confidence: scores && Object.fromEntries(scores) };
}
