import type { JsonObject } from "../../../json/value";
import { listAt, objectAt, objectsAt } from "../loose";
import { boxOver, Citations, eachMirrored, type CitedPlace } from "./citing";
import type { Service } from "./service";

function placeOf({ page, boundingBox }: JsonObject): CitedPlace {
  const { left, top, width, height } = objectAt(boundingBox);
  return { page, bbox: boxOver([left, top, width, height], { width: 1, height: 1 }) };
}

export const bedrock: Service = {
  name: "Bedrock Data Automation",
  recognises: (result) => "inference_result" in result,
  read({ inference_result: output, explainability_info: info }) {
    const citations = new Citations();
    eachMirrored(output, listAt(info)[0] ?? info, (path, leaf) =>
      citations.add(path, objectsAt(leaf.geometry).map(placeOf), leaf.confidence),
    );
    return { output, citations: citations.list };
  },
};
