import type { Json } from "../../../json/value";
import { objectAt } from "../loose";
import { jobError, type Service } from "./service";

const RESULT_TYPES: (Json | undefined)[] = ["succeeded", "errored", "canceled", "expired"];

export const anthropicBatch: Service = {
  name: "Anthropic batch",
  recognises: (line) => "custom_id" in line && RESULT_TYPES.includes(objectAt(line.result).type),
  read(line) {
    const { type, message, error } = objectAt(line.result);
    return { output: message, isBatch: true, error: jobError(type, "succeeded", error) };
  },
};
