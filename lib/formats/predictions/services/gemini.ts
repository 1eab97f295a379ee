import { isObject, type JsonObject } from "../../../json/value";
import { eitherCase, objectAt, objectsAt } from "../loose";
import { modelOutput, type Service } from "./service";

const blockReasonOf = (response: JsonObject) =>
  eitherCase(objectAt(response.promptFeedback ?? response.prompt_feedback), "blockReason");

const isCandidate = (each: JsonObject) =>
  "parts" in objectAt(each.content) || "finishReason" in each || "finish_reason" in each;

export const gemini: Service = {
  name: "Gemini response",
  recognises: (response) =>
    objectsAt(response.candidates).some(isCandidate) ||
    (isObject(response.promptFeedback ?? response.prompt_feedback) && !!blockReasonOf(response)),
  read(response) {
    const [candidate = {}] = objectsAt(response.candidates);
    const parts = objectsAt(objectAt(candidate.content).parts).filter(({ thought }) => !thought);
    const reason = blockReasonOf(response) ?? eitherCase(candidate, "finishReason") ?? "STOP";
    if (reason === "MAX_TOKENS") return { isCutOff: true };
    return {
      output: modelOutput(
        parts.map((part) => objectAt(eitherCase(part, "functionCall")).args),
        parts.map(({ text }) => text),
      ),
      error:
        typeof reason === "string" && reason !== "STOP" ? `it stopped for ${reason}` : undefined,
    };
  },
};
