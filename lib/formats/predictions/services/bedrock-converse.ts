import type { Json, JsonObject } from "../../../json/value";
import { objectAt, objectsAt } from "../loose";
import { modelOutput, type Service } from "./service";

const ENDS: (Json | undefined)[] = [undefined, "end_turn", "tool_use", "stop_sequence"];
const LIMITS: (Json | undefined)[] = ["max_tokens", "model_context_window_exceeded"];

/** The message may be saved without the response around it. */
const messageOf = (response: JsonObject) =>
  "stopReason" in response ? objectAt(objectAt(response.output).message) : response;

export const bedrockConverse: Service = {
  name: "Bedrock Converse",
  recognises(response) {
    const { role, content } = messageOf(response);
    return role === "assistant" && Array.isArray(content);
  },
  read(response) {
    const { stopReason: reason, metrics } = response;
    const blocks = objectsAt(messageOf(response).content);
    const isCutOff = LIMITS.includes(reason);
    const isStopped = !isCutOff && !ENDS.includes(reason) && typeof reason === "string";
    return {
      output: modelOutput(
        blocks.map(({ toolUse }) => objectAt(toolUse).input),
        blocks.map(({ text }) => text),
      ),
      latency_ms: objectAt(metrics).latencyMs,
      isCutOff,
      error: isStopped ? `it stopped for ${reason}` : undefined,
    };
  },
};
