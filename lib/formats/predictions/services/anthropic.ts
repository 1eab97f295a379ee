import { objectsAt } from "../loose";
import { modelOutput, type Service } from "./service";

export const anthropic: Service = {
  name: "Anthropic message",
  recognises: (message) =>
    Array.isArray(message.content) &&
    objectsAt(message.content).every((block) => "type" in block) &&
    (message.type === "message" || message.role === "assistant" || "stop_reason" in message),
  read({ content, stop_reason: reason }) {
    const blocks = (kind: string) => objectsAt(content).filter(({ type }) => type === kind);
    return {
      output: modelOutput(
        blocks("tool_use").map(({ input }) => input),
        blocks("text").map(({ text }) => text),
      ),
      isCutOff: reason === "max_tokens" || reason === "model_context_window_exceeded",
      error: reason === "refusal" ? "the model refused" : undefined,
    };
  },
};
