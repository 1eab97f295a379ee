import { readNumber } from "../../formats/places";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { rootBranches, type Citation } from "../../scoring";
import { mapSchemas } from "../public-schema";

const DATA = "extracted_data";
const CITATIONS = "field_citations";

export const CITATION_REQUEST =
  `Put the extracted values under "${DATA}". Under "${CITATIONS}", list for each value that is not null the page it ` +
  `is printed on. "field_path" is the value's path inside "${DATA}", such as rows[0].amount, with indexes from 0. ` +
  `"page" is the page's position in the file, counted from 1, whatever number is printed on it.`;

const CITATION_LIST: JsonObject = {
  type: "array",
  items: {
    type: "object",
    properties: { field_path: { type: "string" }, page: { type: "integer" } },
    required: ["field_path", "page"],
  },
};

/** Structured output takes nothing else at the root. */
export function isOneObject(schema: Json): boolean {
  const branches = rootBranches(schema);
  return branches.length === 1 && branches[0]!.types.join() === "object";
}

/**
 * Puts a schema inside an object, beside a list of citations if they are wanted. Its references
 * still hold.
 */
export function envelop(schema: Json, citations: boolean): JsonObject {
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
    ...(citations && { [CITATIONS]: CITATION_LIST }),
  };
  const root = Object.fromEntries(entries.filter(staysAtRoot));
  return { type: "object", properties, required: Object.keys(properties), ...root };
}

/** An answer that ignores the envelope is taken as the data itself. */
export function openEnvelope(answer: Json): { output: Json; citations?: Citation[] } {
  if (!isObject(answer) || answer[DATA] === undefined) return { output: answer };
  const listed = answer[CITATIONS];
  if (!Array.isArray(listed)) return { output: answer[DATA] };
  const citations = listed.filter(isObject).flatMap(({ field_path, page }) => {
    const number = readNumber(page);
    if (typeof field_path !== "string" || !Number.isInteger(number)) return [];
    return [
      { field_path: field_path.replace(new RegExp(`^${DATA}(\\.|(?=\\[))`), ""), page: number },
    ];
  });
  return { output: answer[DATA], citations };
}
