import { isObject, type JsonObject } from "../../../json/value";
import { eitherCase, objectAt, objectsAt } from "../loose";
import { boxAround, Citations, fromFivePoints, type CitedPlace } from "./citing";
import { jobError, type Service } from "./service";

function placeOf({ page, polygon }: JsonObject): CitedPlace {
  if (!isObject(page)) return { page };
  const points = objectsAt(polygon).flatMap(({ x, y }) => [x, y]);
  return { page: page.number, bbox: boxAround(points, page) };
}

const confidenceOf = (field: JsonObject) =>
  fromFivePoints(eitherCase(field, "reviewAgentScore")) ??
  eitherCase(field, "logprobsConfidence") ??
  eitherCase(field, "ocrConfidence");

/** A run's `output`, saved without the run. */
function isOutput(value: JsonObject): boolean {
  return isObject(value.value) && isObject(value.metadata) && Object.keys(value).length === 2;
}

export const extend: Service = {
  name: "Extend",
  recognises: (run) => run.object === "extract_run" || isOutput(run),
  read(run) {
    // After a review, `output` holds a person's corrections.
    const machine = run.reviewed === true ? eitherCase(run, "initialOutput") : run.output;
    const { value, metadata } = isOutput(run) ? run : objectAt(machine);
    const citations = new Citations();
    for (const [path, each] of Object.entries(objectAt(metadata))) {
      const field = objectAt(each);
      citations.add(path, objectsAt(field.citations).map(placeOf), confidenceOf(field));
    }
    const reason = eitherCase(run, "failureMessage") ?? eitherCase(run, "failureReason");
    const lacksInitial = run.reviewed === true && !isObject(machine);
    return {
      output: value,
      citations: citations.list,
      pages: eitherCase(objectAt(objectAt(run.file).metadata), "pageCount"),
      error: lacksInitial
        ? "a person reviewed it, and its initialOutput is missing"
        : jobError(run.status, "processed", reason),
    };
  },
};
