// Responses that are known, but from which no answer to a schema can be taken. Saying so is more
// use than a list of the keys that they lack.
import type { JsonObject } from "../../../json/value";
import { objectAt, objectsAt } from "../loose";
import { withoutFields, type Service } from "./service";

const hasAll = (response: JsonObject, ...keys: string[]) => keys.every((key) => key in response);

/** A service that names the fields itself. */
const ownFields = (name: string, recognises: Service["recognises"]): Service => ({
  name,
  recognises,
  read: () => ({
    problem: `it is a response of ${name}, whose fields cannot be mapped to a schema here. Convert it to the schema's keys first.`,
  }),
});

const parser = (name: string, recognises: Service["recognises"]): Service => ({
  name,
  recognises,
  read: () => withoutFields(`a document as ${name} parsed it`),
});

export const UNMAPPED: Service[] = [
  ownFields(
    "Amazon Textract",
    (response) =>
      "Pages" in objectAt(response.DocumentMetadata) ||
      objectsAt(response.Blocks).some((block) => "BlockType" in block),
  ),
  ownFields("Nanonets", (response) =>
    [response, ...objectsAt(response.result)].some((page) =>
      objectsAt(page.prediction ?? page.predicted_boxes).some((box) => "ocr_text" in box),
    ),
  ),
  parser("Docling", (response) => response.schema_name === "DoclingDocument"),
  parser("Extend", (response) => response.object === "parse_run"),
  parser("LandingAI", (response) => hasAll(response, "markdown", "chunks", "splits")),
  parser("LlamaParse", (response) => hasAll(response, "pages", "job_metadata")),
  {
    name: "Amazon Augmented AI",
    recognises: (response) => hasAll(response, "humanAnswers", "flowDefinitionArn"),
    read: () => ({ error: "it holds the answers of people who reviewed it, and not a system's" }),
  },
];
