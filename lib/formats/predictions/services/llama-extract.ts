import type { JsonObject } from "../../../json/value";
import { objectAt, objectsAt } from "../loose";
import { boxOver, Citations, eachMirrored, type CitedPlace } from "./citing";
import { jobError, type Service } from "./service";

function placesOf({ page, bounding_boxes, page_dimensions }: JsonObject): CitedPlace[] {
  const size = objectAt(page_dimensions);
  const boxes = objectsAt(bounding_boxes);
  if (!boxes.length) return [{ page }];
  return boxes.map(({ x, y, w, h }) => ({ page, bbox: boxOver([x, y, w, h], size) }));
}

export const llamaExtract: Service = {
  name: "LlamaExtract",
  recognises: (job) =>
    "extract_result" in job ||
    ("error_message" in job && typeof job.id === "string" && job.id.startsWith("ext-")),
  read(job) {
    const output = job.extract_result;
    const fields = objectAt(objectAt(job.extract_metadata).field_metadata);
    // A job by row or by page gives a list, and a list of metadata for it.
    const mirror = Array.isArray(output)
      ? (fields.row_metadata ?? fields.page_metadata)
      : (fields.document_metadata ?? fields);
    const citations = new Citations();
    eachMirrored(output, mirror, (path, leaf) => {
      const places = objectsAt(leaf.citation).flatMap(placesOf);
      citations.add(path, places, leaf.confidence ?? leaf.extraction_confidence);
    });
    return {
      output,
      citations: citations.list,
      pages: objectAt(objectAt(job.metadata).usage).num_pages_extracted,
      error: jobError(job.status, "completed", job.error_message),
    };
  },
};
