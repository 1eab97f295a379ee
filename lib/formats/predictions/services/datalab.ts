import { isObject, own, type Json, type JsonObject } from "../../../json/value";
import { parseJson } from "../../parsing/json-text";
import { checkShape } from "../../disk/limits";
import { readNumber } from "../../parsing/places";
import { inMilliseconds } from "../answer/beside";
import { childPath } from "../answer/paths";
import type { Shape } from "../answer/shape";
import { listAt, objectAt, objectsAt, stated } from "../loose";
import { boxAround, Citations, fromFivePoints, fromPageIndex, type CitedPlace } from "./citing";
import { jobError, withoutFields, type Service } from "./service";

/** Datalab writes keys with these endings beside each field. */
export const SIDE_KEY = /_(citations|score|meta)$/;

type Blocks = Map<Json | undefined, { page: number; size: JsonObject; corners: Json[] }>;

/** Ids count the document's pages from 0, also when only a range of them was read. */
function pageIn(id: Json | undefined): number | null {
  return typeof id === "string" ? fromPageIndex(/^\/page\/(\d+)\//.exec(id)?.[1]) : null;
}

function blocksOf(tree: Json | undefined): Blocks {
  const blocks: Blocks = new Map();
  for (const [at, sheet] of objectsAt(objectAt(tree).children).entries()) {
    const [, , width = null, height = null] = listAt(sheet.bbox);
    const page = pageIn(sheet.id) ?? at + 1;
    const add = (block: JsonObject) => {
      if (block.id)
        blocks.set(block.id, { page, size: { width, height }, corners: listAt(block.bbox) });
      objectsAt(block.children).forEach(add);
    };
    add(sheet);
  }
  return blocks;
}

/** A citation is a block's id, or a phrase with a box of its own inside a block. */
function placeOf(citation: Json, blocks: Blocks): CitedPlace {
  const phrase = objectAt(citation);
  const id = phrase.block ?? citation;
  const block = blocks.get(id);
  // Without the parsed blocks, an id still names its page.
  if (!block) return { page: pageIn(id) };
  const corners = Array.isArray(phrase.bbox) ? phrase.bbox : block.corners;
  return { page: block.page, bbox: boxAround(corners, block.size) };
}

/** The answer without the keys that stand beside its fields, and what those keys say. */
function separate(answer: Json, schema: Shape, blocks: Blocks) {
  const citations = new Citations();
  function clean(value: Json, shape: Shape | undefined, path: string): Json {
    if (Array.isArray(value))
      return value.map((item, at) => clean(item, shape?.items(), childPath(path, at)));
    if (!isObject(value)) return value;
    const isSide = (key: string) =>
      SIDE_KEY.test(key) &&
      !shape?.declares(key) &&
      Object.hasOwn(value, key.replace(SIDE_KEY, ""));
    const side = (key: string) => (isSide(key) ? own(value, key) : undefined);
    const fields = Object.keys(value).filter((key) => !isSide(key));
    return Object.fromEntries(
      fields.map((key) => {
        const below = childPath(path, key);
        const cited = side(`${key}_citations`) ?? objectAt(side(`${key}_meta`)).citations;
        const places = listAt(cited).map((each) => placeOf(each, blocks));
        const score = side(`${key}_score`);
        citations.add(below, places, fromFivePoints(isObject(score) ? score.score : score));
        return [key, clean(value[key]!, shape?.child(key), below)];
      }),
    );
  }
  return { output: clean(answer, schema, ""), citations: citations.list };
}

export const datalab: Service = {
  name: "Datalab",
  recognises: (response) => "extraction_schema_json" in response,
  read(response, schema) {
    const { extraction_schema_json: text = null, status, success, error } = response;
    const bill = objectAt(response.cost_breakdown);
    const cents = readNumber(bill.final_cost_cents ?? bill.list_cost_cents ?? response.total_cost);
    const parsed = typeof text === "string" ? parseJson(text, "A Datalab answer") : { value: text };
    if (!parsed.broken) checkShape(parsed.value, "A Datalab answer");
    return {
      ...(parsed.broken
        ? { output: text }
        : separate(parsed.value, schema, blocksOf(response.json))),
      ...(text === null && success === true && withoutFields("a Datalab conversion")),
      pages: response.page_count,
      latency_ms: inMilliseconds(response.runtime),
      cost_usd: cents === null ? undefined : cents / 100,
      error:
        success === false ? (stated(error) ?? "it failed") : jobError(status, "complete", error),
    };
  },
};
