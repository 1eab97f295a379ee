import { objectAt, objectsAt } from "../loose";
import { statedCost } from "./openai-chat";
import { jobError, modelOutput, type Service } from "./service";

export const openAiResponses: Service = {
  name: "OpenAI response",
  recognises: ({ object, output }) =>
    object === "response" ||
    objectsAt(output).some((item) =>
      objectsAt(item.content).some(({ type }) => type === "output_text"),
    ),
  read({ output, status, error, incomplete_details, usage }) {
    const items = objectsAt(output);
    const calls = items.filter(({ type }) => type === "function_call");
    const parts = objectsAt(items.findLast(({ type }) => type === "message")?.content);
    const { reason } = objectAt(incomplete_details);
    const cost_usd = statedCost(usage);
    if (reason === "max_output_tokens") return { cost_usd, isCutOff: true };
    return {
      cost_usd,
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
