import { entriesOf, formatPath, isIndex, valueAt, type Segment } from "../../../json/path";
import {
  canonicalJson,
  isNumber,
  isObject,
  sameJson,
  type Json,
  type JsonObject,
} from "../../../json/value";
import { isAnswerName, isTruthKey, isTruthName } from "../../entries/key-names";
import { checkShape, limit } from "../../disk/limits";
import { MAX_PLACES } from "../../guess/guess";
import { listAt } from "../loose";
import { serviceOf } from "../services";
import { readBeside, usageBeside, within } from "./beside";
import type { Found, Search } from "./types";
import { isModelText, parseModelText, startsLikeJson } from "./model-text";

/** These may mirror the answer key for key. */
const NEVER_THE_ANSWER = new Set<Segment>(["citations", "confidence"]);

/** A response may repeat the request's schema, whose `properties` has every key. */
function isSchema({ type, properties }: JsonObject): boolean {
  return isObject(properties) && typeof type === "string" && type.toLowerCase() === "object";
}

interface Place {
  path: Segment[];
  /** The objects above it, outermost first. */
  wrappers: JsonObject[];
  found: Found;
}

/**
 * Looks below the keys that the schema does not declare, and inside strings that hold JSON, for the
 * places with most of the schema's top-level keys. Each value is visited once.
 */
function bestPlaces(root: Json, search: Search, readResponse: (value: Json) => Found) {
  const { shape, what, side } = search;
  const maxDepth = limit("depth");
  const path: Segment[] = [];
  const wrappers: JsonObject[] = [];
  const result = {
    most: shape.countKnown(root),
    best: [] as Place[],
    rivals: [] as string[],
    /** The first place that seems meant to hold the answer, and does not. */
    failed: undefined as Place | undefined,
  };
  const here = (found: Found): Place => ({ path: [...path], wrappers: [...wrappers], found });
  let firstText: string | undefined;

  function offer(found: Found): void {
    const { output } = found;
    const known = shape.fit(output);
    if (known && result.rivals.length < MAX_PLACES && !path.some(isIndex))
      result.rivals.push(formatPath(path).slice(0, 200));
    if (!known || known < result.most) return;
    if (known > result.most) {
      result.most = known;
      result.best = [];
      firstText = undefined;
    }
    if (result.best.length === MAX_PLACES) return;
    if (result.best.length) {
      // The same answer twice, as raw text and parsed, leaves nothing to decide.
      firstText ??= canonicalJson(result.best[0]!.found.output!);
      if (canonicalJson(output!) === firstText) return;
    }
    result.best.push(here(found));
  }

  function visitText(text: string): void {
    if (!startsLikeJson(text) && !isModelText(text)) return;
    // Parsing is slow to fail, and an answer has a quoted key.
    if (!/["']\s*:/.test(text)) return;
    const parsed = parseModelText(text, what);
    if (!parsed.broken) {
      checkShape(parsed.value, what);
      visit(parsed.value);
    } else if (!result.failed && shape.keys.some((key) => text.includes(key))) {
      result.failed = here({ broken: parsed.broken });
    }
  }

  function visit(value: Json): void {
    if (typeof value === "string") return visitText(value);
    if (isObject(value)) {
      if (isSchema(value) && !shape.declares("properties")) return;
      if (serviceOf(value)) {
        const found = readResponse(value);
        if (found.output !== undefined && !found.error && !found.isCutOff) offer(found);
        else result.failed ??= here(found);
        return;
      }
      offer({ output: value });
    } else if (shape.allows("array") && shape.fit(value)) {
      return offer({ output: value });
    }
    visitChildren(value);
  }

  /** A copy of the ground truth is never the answer, even if nothing else is there. */
  const mayHold = (key: string, object: object) =>
    !shape.declares(key) && (side === "truth" || !isTruthKey(key, object));

  function visitChildren(value: Json): void {
    if (typeof value !== "object" || path.length >= maxDepth) return;
    if (isObject(value)) wrappers.push(value);
    for (const [segment, child] of entriesOf(value)) {
      if (NEVER_THE_ANSWER.has(segment)) continue;
      if (typeof child !== "object" && typeof child !== "string") continue;
      if (typeof segment === "string" && !mayHold(segment, value!)) continue;
      path.push(segment);
      visit(child);
      path.pop();
    }
    if (isObject(value)) wrappers.pop();
  }

  visitChildren(root);
  return result;
}

/** One of several answers in a list is most likely one page's. */
function siblingProblem({ path }: Place, root: Json, { shape }: Search): string | undefined {
  const at = path.findLastIndex(isIndex);
  if (at < 0) return undefined;
  const rest = path.slice(at + 1);
  const list = listAt(valueAt(root, path.slice(0, at)));
  const answers = list.filter((item) => shape.countKnown(valueAt(item, rest))).length;
  return answers > 1
    ? `only the fullest of ${answers} answers in a list is scored, "${formatPath(path)}". If there is one a page, they are not merged.`
    : undefined;
}

function take({ path, wrappers, found }: Place): Found {
  const read = wrappers.reduceRight((each, wrapper) => within(readBeside(wrapper), each), found);
  return { format: "Wrapped JSON", ...read, place: formatPath(path).slice(0, 200) };
}

/** Where nothing fits, a key such as `prediction` still says what was answered, be it nothing. */
function namedPlace(root: Json, { shape }: Search, read: (value: Json) => Found) {
  if (!isObject(root) || (!shape.keys.length && shape.allows("object"))) return undefined;
  const key = Object.keys(root).find(
    (each) => isAnswerName(each) && !isTruthKey(each, root) && !isNumber(root[each]),
  );
  return key === undefined ? undefined : { path: [key], wrappers: [root], found: read(root[key]!) };
}

/** A model's raw reply is often kept beside the fields that were parsed from it. */
const repeats = (output: Json | undefined, root: Json) =>
  isObject(output) &&
  isObject(root) &&
  Object.entries(output).every(([key, value]) => sameJson(value, root[key]));

/** The one place that has more of the schema's top-level keys than any other, the root included. */
export function searchBelow(
  root: Json,
  search: Search,
  readResponse: (value: Json) => Found,
): Found {
  checkShape(root, search.what);
  const atRoot = search.shape.countKnown(root);
  const { most, best: all, failed, rivals } = bestPlaces(root, search, readResponse);
  // In ground truth, a place that is named for it wins over an output.
  const isNamed = ({ path }: Place) => path.some((step) => isTruthName(String(step)));
  const ranked = search.side === "truth" && all.some(isNamed) ? all.filter(isNamed) : all;
  const best = ranked.filter(({ found }) => most > atRoot || !repeats(found.output, root));
  const places = best.map(({ path }) => formatPath(path).slice(0, 200));
  const usage = isObject(root) ? usageBeside(root) : {};

  if (!best.length) {
    if (atRoot) return { output: root };
    if (failed) return take(failed);
    const named = namedPlace(root, search, readResponse);
    return named ? take(named) : { ...usage, output: root };
  }
  if (most === atRoot) return { output: root, tie: ["$", ...places] };
  if (best.length > 1) return { ...usage, format: "Wrapped JSON", tie: places };
  const found = take(best[0]!);
  return { ...found, rivals, problem: found.problem ?? siblingProblem(best[0]!, root, search) };
}
