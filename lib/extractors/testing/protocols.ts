import type { ProviderName } from "../models/name";

/** A model's answer, before it is put in any provider's words. */
export interface Speech {
  text: string;
  ending?: "stop" | "length" | "refusal";
  /** `input` includes `cached`, and `output` includes `reasoning`. Null leaves usage out. */
  usage?: { input: number; cached: number; output: number; reasoning: number } | null;
}

/** The events of a streamed answer. The first carries text, or leads to it; the last is the end. */
type Protocol = (speech: Required<Speech>) => object[];

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

/** The Responses API. A refusal is a completed response with its own kind of delta. */
const openai: Protocol = ({ text, ending, usage }) => {
  const item = { output_index: 0, item: { type: "message", id: "msg_1" } };
  const kind = ending === "refusal" ? "refusal" : "output_text";
  return [
    { type: "response.created", response: { id: "resp_1", created_at: 1, model: "stand-in" } },
    { type: "response.output_item.added", ...item },
    ...halves(text).map((delta) => ({ type: `response.${kind}.delta`, item_id: "msg_1", delta })),
    { type: "response.output_item.done", ...item },
    {
      type: ending === "length" ? "response.incomplete" : "response.completed",
      response: {
        incomplete_details: ending === "length" ? { reason: "max_output_tokens" } : null,
        usage: usage && {
          input_tokens: usage.input,
          input_tokens_details: { cached_tokens: usage.cached },
          output_tokens: usage.output,
          output_tokens_details: { reasoning_tokens: usage.reasoning },
        },
      },
    },
  ];
};

/** The Messages API, whose `input_tokens` leaves out cached ones. */
const anthropic: Protocol = ({ text, ending, usage }) => [
  {
    type: "message_start",
    message: {
      id: "msg_1",
      role: "assistant",
      model: "stand-in",
      usage: {
        input_tokens: usage ? usage.input - usage.cached : 0,
        cache_read_input_tokens: usage?.cached,
      },
    },
  },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  ...halves(text).map((text) => ({
    type: "content_block_delta",
    index: 0,
    delta: { type: "text_delta", text },
  })),
  { type: "content_block_stop", index: 0 },
  {
    type: "message_delta",
    delta: { stop_reason: { stop: "end_turn", length: "max_tokens", refusal: "refusal" }[ending] },
    usage: { output_tokens: usage?.output ?? 0 },
  },
  { type: "message_stop" },
];

/** `streamGenerateContent`, whose `candidatesTokenCount` leaves out thoughts. */
const google: Protocol = ({ text, ending, usage }) => [
  ...halves(text).map((text) => ({
    candidates: [{ content: { role: "model", parts: [{ text }] } }],
  })),
  {
    candidates: [
      { finishReason: { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[ending] },
    ],
    usageMetadata: usage && {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cached,
      candidatesTokenCount: usage.output - usage.reasoning,
      thoughtsTokenCount: usage.reasoning,
    },
  },
];

/** Chat Completions, as vLLM and Ollama speak it. */
const compatible: Protocol = ({ text, ending, usage }) => [
  ...halves(text).map((content) => ({
    choices: [{ index: 0, delta: { role: "assistant", content } }],
  })),
  {
    choices: [
      { index: 0, delta: {}, finish_reason: ending === "refusal" ? "content_filter" : ending },
    ],
    usage: usage && {
      prompt_tokens: usage.input,
      prompt_tokens_details: { cached_tokens: usage.cached },
      completion_tokens: usage.output,
      completion_tokens_details: { reasoning_tokens: usage.reasoning },
    },
  },
];

export const PROTOCOLS: Record<ProviderName, { route: RegExp; events: Protocol }> = {
  openai: { route: /^\/v1\/responses$/, events: openai },
  anthropic: { route: /^\/v1\/messages$/, events: anthropic },
  google: { route: /^\/v1beta\/models\/[^/]+:streamGenerateContent\?alt=sse$/, events: google },
  compatible: { route: /^\/v1\/chat\/completions$/, events: compatible },
  openrouter: { route: /^\/api\/v1\/chat\/completions$/, events: compatible },
};

/** An error body in the provider's own shape. */
export function errorBody(
  provider: ProviderName,
  status: number,
  message: string,
  code = "error",
): object {
  if (provider === "anthropic") return { type: "error", error: { type: code, message } };
  if (provider === "google") return { error: { code: status, message, status: code } };
  return { error: { message, type: code, code } };
}
