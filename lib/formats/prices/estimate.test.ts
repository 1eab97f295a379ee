import { describe, expect, it } from "vitest";
import { writeRecord } from "../predictions/write-record";
import { lines, readUpload, SCHEMA } from "../test-files";

const output = { total: 3 };
const TEXT = JSON.stringify(output);

async function read(record) {
  const text = typeof record === "string" ? record : lines(record);
  const { predictions, check } = await readUpload({ "run.jsonl": text }, { ids: ["a"] });
  return { ...predictions[0]!, check };
}

// $2.50 a million tokens in, $1.25 if cached, and $10 out.
const chat = {
  model: "gpt-4o-2024-08-06",
  choices: [{ message: { content: TEXT } }],
  usage: {
    prompt_tokens: 3000,
    prompt_tokens_details: { cached_tokens: 2000 },
    completion_tokens: 100,
  },
};
// $3 in, $0.30 from the cache, $3.75 into it, and $15 out.
const message = {
  type: "message",
  model: "claude-sonnet-4-5",
  content: [{ type: "text", text: TEXT }],
  usage: {
    input_tokens: 1000,
    cache_read_input_tokens: 10_000,
    cache_creation_input_tokens: 4000,
    cache_creation: { ephemeral_5m_input_tokens: 4000 },
    output_tokens: 200,
  },
};
const plain = { input_tokens: 2000, output_tokens: 100 };

describe("a cost from a model and its tokens", () => {
  it.each([
    ["a chat completion", { output: chat }, 0.006],
    ["a message, whose input leaves out the cache", { output: message }, 0.024],
    ["a batch, at half price", { custom_id: "a", result: { type: "succeeded", message } }, 0.012],
    [
      "Gemini, whose thoughts are output, at the rate for a long input",
      {
        output: {
          modelVersion: "gemini-2.5-pro",
          candidates: [{ content: { parts: [{ text: TEXT }] } }],
          usageMetadata: {
            promptTokenCount: 400_000,
            candidatesTokenCount: 100,
            thoughtsTokenCount: 900,
          },
        },
      },
      1.015,
    ],
    [
      "a wrapper's meta",
      { cost: null, data: output, meta: { provider: "openai", model: "gpt-4o", usage: plain } },
      0.006,
    ],
    ["counts beside the output", { output, model: "gpt-4o", ...plain }, 0.006],
    [
      "a line of `run`",
      {
        output,
        extractor: "openai:gpt-4o [schema not enforced]",
        tokens: { input: 3000, cached: 2000, cache_write: 0, output: 100, reasoning: 50 },
      },
      0.006,
    ],
    ["a failed document", { error: "cut off", model: "gpt-4o", usage: plain }, 0.006],
    ["the uploader's own estimate", { output: chat, estimated_cost_usd: 2 }, 2],
  ])("is estimated, and marked, for %s", async (_, record, usd) => {
    const { costUsd, costEstimated, check } = await read({ id: "a", ...record });
    expect(costUsd).toBeCloseTo(usd, 9);
    expect(costEstimated).toBe(true);
    expect(check).toMatchObject({ withCost: 0, withEstimate: 1 });
  });

  it.each([
    ["a model that is not listed", { model: "our-own", usage: plain }],
    ["a copy on one's own machine", { model: "deepseek-r1:8b", usage: plain }],
    ["a provider that is not listed", { model: "gpt-4o", provider: "ollama", usage: plain }],
    ["one's own server", { extractor: "compatible:gpt-4o", model: "gpt-4o", usage: plain }],
    ["a total alone", { model: "gpt-4o", usage: { total_tokens: 5 } }],
    ["a server that counts nothing", { model: "gpt-4o", input_tokens: 0, output_tokens: 0 }],
    ["impossible counts", { model: "gpt-4o", input_tokens: 1e300, output_tokens: 1 }],
  ])("stays unknown for %s", async (_, record) => {
    expect(await read({ id: "a", output, ...record })).toMatchObject({ costUsd: null });
  });

  it("gives way to a stated cost, even of zero", async () => {
    const { costUsd, costEstimated } = await read({ id: "a", output: chat, cost_usd: 0 });
    expect([costUsd, costEstimated]).toEqual([0, undefined]);
  });

  it.each([output, { total: { value: 3, confidence: 1 } }])(
    "is still an estimate once it is written out and read again",
    async (output) => {
      const usage = { costUsd: 2, costEstimated: true as const, latencyMs: null, pages: null };
      expect(await read(writeRecord({ id: "a", schema: SCHEMA }, { output }, usage))).toMatchObject(
        usage,
      );
    },
  );
});
