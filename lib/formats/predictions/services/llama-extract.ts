import type { Json, JsonObject } from "../../../json/value";
import { objectAt, objectsAt } from "../loose";
import { boxOver, Citations, eachMirrored, type CitedPlace } from "./citing";
import { jobError, type Service } from "./service";

function placesOf({ page, bounding_boxes, page_dimensions }: JsonObject): CitedPlace[] {
  const size = objectAt(page_dimensions);
  const boxes = objectsAt(bounding_boxes);
  if (!boxes.length) return [{ page }];
  return boxes.map(({ x, y, w, h }) => ({ page, bbox: boxOver([x, y, w, h], size) }));
}

function citationsOf(output: Json | undefined, metadata: Json | undefined): Json {
  const fields = objectAt(objectAt(metadata).field_metadata);
  // A job by row or by page gives a list, and a list of metadata for it.
  const mirror = Array.isArray(output)
    ? (fields.row_metadata ?? fields.page_metadata)
    : (fields.document_metadata ?? fields);
  const citations = new Citations();
  eachMirrored(output, mirror, (path, leaf) => {
    const places = objectsAt(leaf.citation).flatMap(placesOf);
    citations.add(path, places, leaf.confidence ?? leaf.extraction_confidence);
  });
  return citations.list;
}

const pagesIn = (metadata: Json | undefined) =>
  objectAt(objectAt(metadata).usage).num_pages_extracted;

export const llamaExtract: Service = {
  name: "LlamaExtract",
  recognises: (job) =>
    "extract_result" in job ||
    ("error_message" in job && typeof job.id === "string" && job.id.startsWith("ext-")),
  read: (job) => ({
    output: job.extract_result,
    citations: citationsOf(job.extract_result, job.extract_metadata),
    pages: pagesIn(job.metadata),
    error: jobError(job.status, "completed", job.error_message),
  }),
};

/** A run of an extraction agent, in the first API. */
export const llamaExtractRun: Service = {
  name: "LlamaExtract",
  recognises: (run) =>
    "data" in run &&
    ("extraction_agent_id" in run || "field_metadata" in objectAt(run.extraction_metadata)),
  read: ({ data, extraction_metadata: metadata, status, error }) => ({
    output: data,
    citations: citationsOf(data, metadata),
    pages: pagesIn(metadata),
    error: status === "PARTIAL_SUCCESS" ? undefined : jobError(status, "success", error),
  }),
};

/** What LlamaCloud stores for review: `data` starts as a copy, and people edit it. */
export const llamaReviewedData: Service = {
  name: "LlamaExtract",
  recognises: (item) => "original_data" in item && "data" in item && "status" in item,
  isReviewed: () => true,
  read: (item) => ({
    output: item.original_data,
    citations: citationsOf(item.original_data, item),
  }),
};
