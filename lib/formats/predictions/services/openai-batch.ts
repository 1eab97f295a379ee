import { readNumber } from "../../parsing/places";
import { objectAt, stated } from "../loose";
import type { Service } from "./service";

export const openAiBatch: Service = {
  name: "OpenAI batch",
  recognises: (line) =>
    "custom_id" in line && (line.response === null || "status_code" in objectAt(line.response)),
  read(line) {
    const { status_code: status = 200, body } = objectAt(line.response);
    const refusal = objectAt(body).error ?? `its HTTP status is ${readNumber(status)}`;
    return {
      output: body,
      isBatch: true,
      error: stated(line.error) ?? (status === 200 ? undefined : refusal),
    };
  },
};
