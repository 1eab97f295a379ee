import type { JsonObject } from "../../../json/value";
import { objectAt, objectsAt } from "../loose";
import { pagesByNumber, readTypedFields } from "./azure-fields";
import { boxAround, boxOver } from "./citing";
import { jobError, type Service } from "./service";

/** The SDK returns the result without the operation around it. */
const resultOf = (response: JsonObject) => objectAt(response.result ?? response);

export const azureContentUnderstanding: Service = {
  name: "Azure Content Understanding",
  recognises(response) {
    const result = resultOf(response);
    const hasFields = objectsAt(result.contents).some((each) => "kind" in each && "fields" in each);
    return (
      hasFields ||
      ("analyzerId" in result && "contents" in result) ||
      ("status" in response && objectsAt(result.contents).some((each) => "fields" in each))
    );
  },
  read(response, schema) {
    const contents = objectsAt(resultOf(response).contents);
    const pages = pagesByNumber(contents.flatMap((content) => objectsAt(content.pages)));
    // A source is `D(page, x, y, …)` or `D(page, left, top, width, height)`, or several of these.
    const placesOf = ({ source }: JsonObject) =>
      [...(typeof source === "string" ? source : "").matchAll(/D\(([^()]*)\)/g)].map(([, list]) => {
        const [page, ...points] = list!.split(",").map(Number);
        const toBox = points.length === 4 ? boxOver : boxAround;
        return { page, bbox: toBox(points, objectAt(pages.get(page))) };
      });
    const error = jobError(response.status, "succeeded", response.error);
    if (error) return { error };
    return { ...readTypedFields(contents, schema, placesOf), pages: pages.size || undefined };
  },
};
