import { isObject } from "../../../json/value";
import { listAt, objectAt, objectsAt, stated } from "../loose";
import { boxAround, fromPageIndex, WHOLE_PAGE } from "./citing";
import { readFieldTree, type FieldFormat } from "./field-tree";
import type { Service } from "./service";

const FORMAT: FieldFormat = {
  open({ items, fields, value = null }) {
    if (items) return { items };
    return fields ? { fields } : { value };
  },
  placesOf: ({ locations }) =>
    objectsAt(locations).map(({ page, polygon }) => ({
      page: fromPageIndex(page),
      bbox: boxAround(listAt(polygon), WHOLE_PAGE),
    })),
};

/** Version 2 of the API. Its confidence is a word, which is no score. */
export const mindee: Service = {
  name: "Mindee",
  recognises: ({ inference, job }) =>
    isObject(objectAt(objectAt(inference).result).fields) || "polling_url" in objectAt(job),
  read({ inference, job }, schema) {
    if (!isObject(inference))
      return { error: stated(objectAt(job).error) ?? "it is Mindee's job, and not its result" };
    return {
      ...readFieldTree(objectAt(inference.result).fields, schema, FORMAT),
      pages: objectAt(inference.file).page_count,
    };
  },
};
