import type { JsonObject } from "../../../json/value";
import { eitherCase, objectAt } from "../loose";
import { withoutFields, type Service } from "./service";

const annotationOf = (response: JsonObject) => eitherCase(response, "documentAnnotation");

export const mistral: Service = {
  name: "Mistral OCR",
  recognises: (response) => "document_annotation" in response || "documentAnnotation" in response,
  read: (response) => ({
    output: annotationOf(response),
    ...(!annotationOf(response) && withoutFields("Mistral OCR without a document annotation")),
    pages: eitherCase(objectAt(eitherCase(response, "usageInfo")), "pagesProcessed"),
  }),
};
