import { isObject, type Json, type JsonObject } from "../../../json/value";
import type { Shape } from "../answer/shape";
import { listAt, objectAt, objectsAt, stated } from "../loose";
import { boxOver, Citations, eachMirrored, WHOLE_PAGE, type CitedPlace } from "./citing";
import type { Service } from "./service";

function placeOf({ page, boundingBox }: JsonObject): CitedPlace {
  const { left, top, width, height } = objectAt(boundingBox);
  return { page, bbox: boxOver([left, top, width, height], WHOLE_PAGE) };
}

/** The service writes "" for what it did not find, whatever the field's type. */
function withNulls(value: Json, shape: Shape | undefined): Json {
  if (value === "") return shape?.allows("string") && !shape.allows("null") ? value : null;
  if (Array.isArray(value)) return value.map((item) => withNulls(item, shape?.items()));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withNulls(item, shape?.child(key))]),
  );
}

export const bedrock: Service = {
  name: "Bedrock Data Automation",
  recognises: (result) => "inference_result" in result,
  read({ inference_result: result = null, explainability_info: info, _editHistory }, schema) {
    // AWS's document-processing accelerator writes a reviewer's edits over the result.
    if (stated(_editHistory)) return { error: "a person edited it. Save the service's own result" };
    const output = withNulls(result, schema);
    const citations = new Citations();
    eachMirrored(output, listAt(info)[0] ?? info, (path, leaf) =>
      citations.add(path, objectsAt(leaf.geometry).map(placeOf), leaf.confidence),
    );
    return { output, citations: citations.list };
  },
};
