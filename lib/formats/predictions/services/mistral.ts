import { eitherCase, objectAt } from "../loose";
import type { Service } from "./service";

export const mistral: Service = {
  name: "Mistral OCR",
  recognises: (response) => "document_annotation" in response || "documentAnnotation" in response,
  read: (response) => ({
    output: eitherCase(response, "documentAnnotation"),
    pages: eitherCase(objectAt(eitherCase(response, "usageInfo")), "pagesProcessed"),
  }),
};
