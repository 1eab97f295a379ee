import type { JsonObject } from "../../../json/value";
import { eitherCase, listAt, objectAt, objectsAt } from "../loose";
import { pagesByNumber, readTypedFields } from "./azure-fields";
import { boxAround } from "./citing";
import { jobError, type Service } from "./service";

/** Version 2 of the API gives a field one page and one box. */
function regionsOf(field: JsonObject): JsonObject[] {
  const { page: pageNumber = null, boundingBox: polygon } = field;
  return polygon ? [{ pageNumber, polygon }] : objectsAt(eitherCase(field, "boundingRegions"));
}

export const azureDocumentIntelligence: Service = {
  name: "Azure Document Intelligence",
  // The SDKs return the result without the operation around it.
  recognises: (response) =>
    "analyzeResult" in response ||
    (("modelId" in response || "model_id" in response) &&
      (Array.isArray(response.documents) || "apiVersion" in response)),
  read(response, schema) {
    const result = objectAt(response.analyzeResult ?? response);
    const pages = pagesByNumber(objectsAt(result.pages ?? result.readResults));
    const placesOf = (field: JsonObject) =>
      regionsOf(field).map((region) => {
        const page = eitherCase(region, "pageNumber");
        return { page, bbox: boxAround(listAt(region.polygon), objectAt(pages.get(page))) };
      });
    const error = jobError(response.status, "succeeded", response.error);
    if (error) return { error };
    return {
      ...readTypedFields(objectsAt(result.documents ?? result.documentResults), schema, placesOf),
      pages: pages.size || undefined,
    };
  },
};
