import { isObject } from "../../../json/value";
import { objectAt, objectsAt, stated } from "../loose";
import { modelOutput, type Service } from "./service";

/** Many other makers and servers answer in this shape too. */
export const openAiChat: Service = {
  name: "OpenAI chat completion",
  recognises: ({ choices }) => Array.isArray(choices) && isObject(objectAt(choices[0]).message),
  read({ choices }) {
    const { message, finish_reason: reason } = objectsAt(choices)[0]!;
    const { content, tool_calls, function_call, refusal } = objectAt(message);
    const calls = [function_call, ...objectsAt(tool_calls).map((call) => call.function)];
    const texts = Array.isArray(content) ? objectsAt(content).map(({ text }) => text) : [content];
    return {
      output: modelOutput(
        calls.map((call) => objectAt(call).arguments),
        texts,
      ),
      isCutOff: reason === "length",
      error: reason === "content_filter" ? "a content filter stopped it" : stated(refusal),
    };
  },
};
