import { childOf, entriesOf } from "../../../json/path";
import { isObject, type Json, type JsonObject } from "../../../json/value";
import { inMilliseconds } from "../answer/beside";
import { childPath } from "../answer/paths";
import { objectAt, objectsAt, stated } from "../loose";
import { Citations } from "./citing";
import { jobError, withoutFields, type Service } from "./service";

/** One of a leaf's citations in the keys of a record, if it has Reducto's box. */
export function fromReductoCitation({ bbox, page, confidence, granular_confidence }: JsonObject) {
  if (!isObject(bbox) || !("left" in bbox)) return undefined;
  const { left = null, top = null, width = null, height = null } = bbox;
  return {
    // `page` counts within the range of pages that was asked for.
    page: bbox.original_page ?? bbox.page ?? page,
    bbox: [left, top, width, height],
    confidence: objectAt(granular_confidence).extract_confidence ?? confidence,
  };
}

/** With citations each leaf is `{value, citations}`, which is read as in any other answer. */
export const reducto: Service = {
  name: "Reducto",
  recognises: (response) =>
    "result" in response &&
    !("output" in response) &&
    ("studio_link" in response || "num_pages" in objectAt(response.usage)),
  read(response) {
    const { type, url, chunks } = objectAt(response.result);
    if (type === "full" && chunks) return withoutFields("a Reducto parse");
    if (type === "url" && url)
      return { problem: "Reducto gave a link in place of this result. Save what it leads to." };
    // The older API gives citations beside the result, in a list that mirrors it.
    const citations = new Citations();
    const citedIn = (value: Json | undefined, mirror: Json | undefined, path: string) => {
      if (typeof value === "object" && value !== null) {
        for (const [segment, item] of entriesOf(value))
          citedIn(item, childOf(mirror, segment), childPath(path, segment));
        return;
      }
      for (const cited of objectsAt(mirror).flatMap((each) => fromReductoCitation(each) ?? []))
        citations.add(path, [cited], cited.confidence);
    };
    if (response.citations) citedIn(response.result, response.citations, "");
    return {
      output: response.result,
      citations: citations.list,
      pages: objectAt(response.usage).num_pages,
      error: stated(response.error),
    };
  },
};

const JOB_STATUSES: (Json | undefined)[] = ["Pending", "Completed", "Failed", "Idle", "Cancelled"];

/** What polling returns: the response above, once there is one. */
export const reductoJob: Service = {
  name: "Reducto",
  recognises: (job) =>
    JOB_STATUSES.includes(job.status) && "reason" in job && ("progress" in job || "result" in job),
  read: (job) => ({
    output: job.result,
    latency_ms: inMilliseconds(job.duration),
    error: jobError(job.status, "completed", job.reason),
  }),
};
