import { objectAt, objectsAt } from "../loose";
import { jobError, modelOutput, type Service } from "./service";

export const openAiResponses: Service = {
  name: "OpenAI response",
  recognises: ({ object, output }) =>
    object === "response" ||
    objectsAt(output).some((item) =>
      objectsAt(item.content).some(({ type }) => type === "output_text"),
    ),
  read({ output, status, error, incomplete_details }) {
    const items = objectsAt(output);
    const calls = items.filter(({ type }) => type === "function_call");
    const parts = objectsAt(items.findLast(({ type }) => type === "message")?.content);
    const { reason } = objectAt(incomplete_details);
    if (reason === "max_output_tokens") return { isCutOff: true };
    return {
      output: modelOutput(
        calls.map((call) => call.arguments),
        parts.map(({ text }) => text),
      ),
      error:
        jobError(status, "completed", error ?? reason) ??
        parts.find(({ type }) => type === "refusal")?.refusal,
    };
  },
};
