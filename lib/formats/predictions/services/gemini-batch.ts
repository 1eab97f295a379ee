import { isObject } from "../../../json/value";
import { objectAt, stated } from "../loose";
import { gemini } from "./gemini";
import type { Service } from "./service";

export const geminiBatch: Service = {
  name: "Gemini batch",
  recognises: (line) =>
    "key" in line &&
    (gemini.recognises(objectAt(line.response)) || (isObject(line.error) && "code" in line.error)),
  read: (line) => ({ output: line.response, isBatch: true, error: stated(line.error) }),
};
