import type { JsonObject } from "../../../json/value";
import { eitherCase, listAt, objectAt, objectsAt } from "../loose";
import { pagesByNumber, readTypedFields } from "./azure-fields";
import { boxAround } from "./citing";
import { jobError, type Service } from "./service";

export const azureDocumentIntelligence: Service = {
  name: "Azure Document Intelligence",
  // The SDK returns the result without the operation around it.
  recognises: (response) =>
    "analyzeResult" in response || ("modelId" in response && Array.isArray(response.documents)),
  read(response, schema) {
    const result = objectAt(response.analyzeResult ?? response);
    const pages = pagesByNumber(objectsAt(result.pages));
    const placesOf = (field: JsonObject) =>
      objectsAt(eitherCase(field, "boundingRegions")).map((region) => {
        const page = eitherCase(region, "pageNumber");
        return { page, bbox: boxAround(listAt(region.polygon), objectAt(pages.get(page))) };
      });
    return {
      ...readTypedFields(objectsAt(result.documents), schema, placesOf),
      pages: pages.size || undefined,
      error: jobError(response.status, "succeeded", response.error),
    };
  },
};
