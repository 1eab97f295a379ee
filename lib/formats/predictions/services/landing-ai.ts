import type { Json, JsonObject } from "../../../json/value";
import { readNumber } from "../../parsing/places";
import { objectAt, objectsAt } from "../loose";
import { boxAround, Citations, eachMirrored, WHOLE_PAGE, type CitedPlace } from "./citing";
import type { Service } from "./service";

/** A stretch of the parsed Markdown, and where it is printed. */
interface Segment {
  start: number;
  end: number;
  page: Json | undefined;
  corners: (Json | undefined)[];
}

function segmentOf({ range, page, box }: JsonObject): Segment {
  const { start, end } = objectAt(range);
  const { xmin, ymin, xmax, ymax } = objectAt(box);
  const corners = [xmin, ymin, xmax, ymax];
  return { start: readNumber(start) ?? 0, end: readNumber(end) ?? 0, page, corners };
}

/** The finest that a parse gives: words, lines or whole elements. They do not overlap. */
function segmentsIn(node: JsonObject): Segment[] {
  const children = objectsAt(node.children);
  if (children.length) return children.flatMap(segmentsIn);
  const atoms = objectsAt(node.atomic_grounding);
  return (atoms.length ? atoms : objectsAt([node.grounding ?? null])).map(segmentOf);
}

/** No value is printed over more segments, and a range of the whole text must not cost more. */
const MAX_SEGMENTS = 200;

/** One box a page around the segments that a range touches. The segments are in order. */
function placesOf(range: JsonObject, segments: Segment[]): CitedPlace[] {
  const { start, end } = segmentOf({ range });
  let first = 0;
  for (let last = segments.length; first < last;) {
    const middle = (first + last) >> 1;
    if (segments[middle]!.end <= start) first = middle + 1;
    else last = middle;
  }
  const byPage = new Map<Json | undefined, Segment["corners"]>();
  for (const segment of segments.slice(first, first + MAX_SEGMENTS)) {
    if (segment.start >= end) break;
    byPage.set(segment.page, [...(byPage.get(segment.page) ?? []), ...segment.corners]);
  }
  return [...byPage].map(([page, corners]) => ({ page, bbox: boxAround(corners, WHOLE_PAGE) }));
}

/** Its ranges point into an earlier parse, so it has citations only with that parse's `structure`. */
export const landingAi: Service = {
  name: "LandingAI",
  recognises: (response) => "extraction" in response && "extraction_metadata" in response,
  read({ extraction, extraction_metadata, structure, metadata }) {
    const segments = segmentsIn(objectAt(structure)).sort((a, b) => a.end - b.end);
    const citations = new Citations();
    eachMirrored(extraction, extraction_metadata, (path, { ranges }) =>
      citations.add(
        path,
        objectsAt(ranges).flatMap((range) => placesOf(range, segments)),
      ),
    );
    return {
      output: extraction,
      citations: citations.list,
      latency_ms: objectAt(metadata).duration_ms,
    };
  },
};
