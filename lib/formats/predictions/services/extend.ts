import { isObject, type Json, type JsonObject } from "../../../json/value";
import type { Shape } from "../answer/shape";
import { eitherCase, listAt, objectAt, objectsAt } from "../loose";
import type { Reading } from "../types";
import { boxAround, Citations, fromFivePoints, type CitedPlace } from "./citing";
import { readFieldTree, type FieldFormat } from "./field-tree";
import { jobError, type Service } from "./service";

const RUNS: (Json | undefined)[] = ["extract_run", "document_processor_run"];

/** Older versions of the API give the page's number, with its size beside it. */
function placeOf(citation: JsonObject): CitedPlace {
  const { page, polygon } = citation;
  if (isObject(page)) return { page: page.number, bbox: boxAround(listAt(polygon), page) };
  const width = eitherCase(citation, "pageWidth") ?? null;
  const height = eitherCase(citation, "pageHeight") ?? null;
  return { page, bbox: boxAround(listAt(polygon), { width, height }) };
}

const confidenceOf = (field: JsonObject) =>
  fromFivePoints(eitherCase(field, "reviewAgentScore")) ??
  eitherCase(field, "logprobsConfidence") ??
  eitherCase(field, "ocrConfidence");

/** The output of a processor that was set up with a list of fields, and not a schema. */
const LISTED_FIELDS: FieldFormat = {
  open({ type, value = null }, shape) {
    const isAmount = type === "currency" && shape?.allowsNumber;
    return { value: isAmount ? (objectAt(value).amount ?? null) : value };
  },
  placesOf: ({ references }) => objectsAt(references).map(({ page }) => ({ page })),
};

function readOutput(output: JsonObject, schema: Shape): Reading {
  if (Object.values(output).some((field) => Array.isArray(objectAt(field).references)))
    return readFieldTree(output, schema, LISTED_FIELDS);
  const citations = new Citations();
  for (const [path, each] of Object.entries(objectAt(output.metadata))) {
    const field = objectAt(each);
    citations.add(path, objectsAt(field.citations).map(placeOf), confidenceOf(field));
  }
  return { output: output.value, citations: citations.list };
}

/** A run's `output`, saved without the run. */
function isOutput(value: JsonObject): boolean {
  return isObject(value.value) && isObject(value.metadata) && Object.keys(value).length === 2;
}

/** After a review, `output` holds a person's corrections. */
const isReviewed = (run: JsonObject) =>
  run.reviewed === true || run.edited === true || isObject(eitherCase(run, "reviewedOutput"));

export const extend: Service = {
  name: "Extend",
  recognises: (run) =>
    RUNS.includes(run.object) || isOutput(run) || isObject(eitherCase(run, "reviewedOutput")),
  isReviewed,
  read(run, schema) {
    if (isOutput(run)) return readOutput(run, schema);
    const output = isReviewed(run) ? eitherCase(run, "initialOutput") : run.output;
    if (isReviewed(run) && !isObject(output))
      return { error: "a person reviewed it, and its initialOutput is missing" };
    const file = objectAt(run.file ?? listAt(run.files)[0]);
    const reason = eitherCase(run, "failureMessage") ?? eitherCase(run, "failureReason");
    return {
      ...readOutput(objectAt(output), schema),
      pages: eitherCase(objectAt(file.metadata), "pageCount"),
      error: jobError(run.status, "processed", reason),
    };
  },
};
