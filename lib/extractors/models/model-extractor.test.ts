import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { looseTurn, pdfOf, pointAt, stubSettings } from "../testing/fixtures";
import { STAND_IN_KEY, startStandIn, type StandInReply } from "../testing/stand-in";
import { modelExtractor, type ModelOptions } from "./model-extractor";
import { PROVIDER_NAMES } from "./name";
import { resolveModel } from "./providers";

const pdf = await pdfOf("Total 12", "Second page");
const base64 = Buffer.from(pdf).toString("base64");
const schema = {
  type: "object",
  properties: { total: { type: "number", description: "The sum due" } },
};
const ANSWER = { text: '{"total": 12}' };
const prices = { input: 2, output: 10, cached: 0.5 };
const COST = (800 * 2 + 200 * 0.5 + 500 * 10) / 1e6;
const MODELS = {
  openai: "gpt-5",
  anthropic: "claude-haiku-4-5",
  google: "gemini-2.5-flash",
  compatible: "qwen3:8b",
  openrouter: "anthropic/claude-haiku-4.5",
};

/** Plays the replies in turn, repeating the last. */
async function setUp(
  provider: string,
  replies: (StandInReply | Promise<never>)[],
  options: Partial<ModelOptions> = {},
) {
  let next = 0;
  const standIn = startStandIn(() => replies[Math.min(next++, replies.length - 1)]);
  const { requests, close } = await pointAt(standIn, {
    EXTRACTBENCH_RETRIES: replies.length > 1 ? "2" : "0",
  });
  const extractor = await modelExtractor(`${provider}:${MODELS[provider]}`, {
    timeoutSeconds: 60,
    prices,
    ...options,
  });
  const turn = looseTurn();
  return {
    requests,
    close,
    turn,
    extract: (task = {}) =>
      extractor.extract({ file: pdf, extension: "pdf", pages: 2, schema, ...task }, turn),
  };
}

describe.each(PROVIDER_NAMES)("%s", (provider) => {
  test("sends the key, the PDF and the schema, and prices the usage", async () => {
    const { requests, extract } = await setUp(provider, [ANSWER], { input: "pdf" });
    expect(await extract()).toEqual({
      output: { total: 12 },
      raw: ANSWER.text,
      cost_usd: COST,
      cost_from: "tokens",
      pages: 2,
      model: ["openai", "anthropic"].includes(provider) ? "stand-in" : undefined,
      latency_ms: expect.any(Number),
      tokens: {
        input: 1000,
        cached: 200,
        cache_write: 0,
        output: 500,
        reasoning: provider === "anthropic" ? 0 : 100,
      },
    });
    const [{ headers, body, text }] = requests;
    const header =
      { anthropic: "x-api-key", google: "x-goog-api-key" }[provider] ?? "authorization";
    expect(headers[header]).toContain(STAND_IN_KEY);
    expect(text).toContain("The sum due");
    const file = { filename: "document.pdf", file_data: `data:application/pdf;base64,${base64}` };
    expect((body.input ?? body.messages ?? body.contents).at(-1)).toMatchObject(
      {
        openai: { content: [{ type: "input_file", ...file }, {}] },
        anthropic: {
          content: [
            { type: "document", source: { media_type: "application/pdf", data: base64 } },
            {},
          ],
        },
        google: { parts: [{ inlineData: { mimeType: "application/pdf", data: base64 } }, {}] },
      }[provider] ?? { content: [{ type: "file", file }, {}] },
    );
  });

  test("asks for structured output only when told to", async () => {
    const format = { type: "json_schema", schema: { properties: { total: {} } } };
    const expected = {
      openai: { store: false, text: { format: { ...format, strict: true } } },
      anthropic: { output_config: { format } },
      google: {
        generationConfig: { responseMimeType: "application/json", responseSchema: format.schema },
      },
    }[provider] ?? { response_format: { type: "json_schema", json_schema: { schema } } };
    const structured = await setUp(provider, [ANSWER], { structured: true });
    expect((await structured.extract()).output).toEqual({ total: 12 });
    expect(structured.requests[0].body).toMatchObject(expected);
    const prompted = await setUp(provider, [ANSWER]);
    await prompted.extract();
    expect(JSON.stringify(prompted.requests[0].body)).not.toMatch(/json_schema|responseSchema/);
  });

  test.each([
    [{ text: '{"total": 1', ending: "length" }, /^cut off/],
    [{ text: "I can't help with that.", ending: "refusal" }, /^refusal/],
    [{ text: " " }, /^empty answer/],
  ])("records %j as a failure that was paid for", async (reply, cause) => {
    const extraction = await (await setUp(provider, [reply])).extract();
    expect(extraction).toMatchObject({ error: expect.stringMatching(cause), cost_usd: COST });
    expect(extraction.output).toBeUndefined();
  });

  test("takes prices from the list, and leaves the cost unknown without usage", async () => {
    const listed = await (await setUp(provider, [ANSWER], { prices: undefined })).extract();
    const cost = { openai: 0.006025, google: 0.001496 }[provider] ?? 0.00332;
    expect(listed.cost_usd).toEqual(
      provider === "compatible" ? undefined : expect.closeTo(cost, 9),
    );
    const uncounted = await (await setUp(provider, [{ ...ANSWER, usage: null }])).extract();
    expect([uncounted.output, uncounted.cost_usd]).toEqual([{ total: 12 }, undefined]);
  });

  test("tries again after a rate limit and an overload", async () => {
    const headers = { "retry-after": "0" };
    const { requests, extract } = await setUp(provider, [
      { status: 429, headers },
      { status: 529, headers },
      ANSWER,
    ]);
    expect(await extract()).toMatchObject({ output: { total: 12 }, cost_usd: COST });
    expect(requests).toHaveLength(3);
  });

  test("reads Retry-After", async () => {
    const { extract } = await setUp(provider, [
      { status: 429, headers: { "retry-after": "7200" } },
      ANSWER,
    ]);
    expect(await extract()).toEqual({
      error: expect.stringContaining("120 minutes"),
      pages: 2,
      retryable: true,
    });
  });

  test.each([
    "close",
    "reset",
    { type: "error", error: { type: "overloaded_error", message: "Overloaded" } },
  ])("does not take a stream broken by %j for an answer", async (breakOff) => {
    const { extract, turn } = await setUp(provider, [{ ...ANSWER, breakOff }]);
    expect(await extract()).toEqual({
      error: expect.stringMatching(/^unavailable: \S/),
      retryable: true,
      pages: 2,
    });
    expect(turn.lostUsd).toBeGreaterThan(COST);
  });

  test("stops at a bad key without repeating it", async () => {
    const { requests, extract } = await setUp(provider, [
      { status: 401, message: `Bad: ${STAND_IN_KEY}` },
      ANSWER,
    ]);
    const error = await extract().catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "UserError", code: "unauthenticated" });
    expect(error.message).not.toContain(STAND_IN_KEY);
    expect(requests).toHaveLength(1);
  });
});

test.each([
  [
    "anthropic",
    400,
    "messages.0.content.0.pdf.source.base64.data: A maximum of 100 PDF pages may be provided.",
    "page limit",
  ],
  ["anthropic", 400, "prompt is too long: 250000 tokens > 200000 maximum", "context overflow"],
  ["anthropic", 413, "Request exceeds the maximum size", "too large"],
  [
    "anthropic",
    400,
    "The compiled grammar is too large, which would cause performance issues.",
    "schema rejected",
  ],
  [
    "google",
    400,
    "The document contains 1200 pages which exceeds the supported page limit of 1000.",
    "page limit",
  ],
  [
    "google",
    400,
    "The input token count (2845475) exceeds the maximum number of tokens allowed (1048576).",
    "context overflow",
  ],
  ["openai", 400, "Your input exceeds the context window of this model.", "context overflow"],
  [
    "openai",
    429,
    "Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 45000.",
    "too large",
  ],
  ["openai", 400, "Invalid schema for response_format 'extraction'.", "schema rejected"],
  ["compatible", 400, "This model's maximum context length is 8192 tokens.", "context overflow"],
  [
    "compatible",
    500,
    "the request exceeds the available context size, try increasing it",
    "context overflow",
  ],
  ["compatible", 422, "Unknown field.", "rejected"],
])("%s's %i %j fails the document as %s", async (provider, status, message, cause) => {
  const { requests, extract } = await setUp(provider, [{ status, message }, ANSWER]);
  expect(await extract()).toEqual({ error: `${cause}: ${message} (HTTP ${status})`, pages: 2 });
  expect(requests).toHaveLength(1);
});

test.each([
  [
    "google",
    { status: 400, message: "API key not valid. Please pass a valid API key." },
    /GEMINI_API_KEY/,
  ],
  ["openai", { status: 429, code: "insufficient_quota" }, /no credit/],
  [
    "anthropic",
    { status: 400, message: "Your credit balance is too low to access the Anthropic API." },
    /no credit/,
  ],
  [
    "anthropic",
    { status: 400, message: "You have reached your specified API usage limits." },
    /no credit/,
  ],
  ["compatible", { status: 400, message: "Incorrect API key provided." }, /refuses the key/],
  [
    "google",
    { status: 400, message: "User location is not supported for the API use." },
    /does not serve/,
  ],
  [
    "compatible",
    { status: 404, body: { object: "error", message: "The model does not exist." } },
    /does not exist/,
  ],
  [
    "openai",
    { status: 400, message: "Your organization must be verified to stream this model." },
    /does not serve/,
  ],
  [
    "anthropic",
    { status: 400, message: "This model does not support the effort parameter." },
    /this run's settings/,
  ],
  ["anthropic", { status: 307, headers: { location: "/v1/messages" } }, /HTTP 307/],
])("%s's %j stops the run", async (provider, reply, message) => {
  await expect((await setUp(provider, [reply, ANSWER])).extract()).rejects.toThrow(message);
});

test("reads the wait in Google's error body", async () => {
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "3600s" }];
  const body = {
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      message: "You exceeded your quota.",
      details,
    },
  };
  expect((await (await setUp("google", [{ status: 429, body }])).extract()).error).toContain(
    "60 minutes",
  );
});

test("takes Google's blocked prompt for a refusal", async () => {
  const reply = { text: "", breakOff: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } };
  expect((await (await setUp("google", [reply])).extract()).error).toMatch(
    /^refusal.*PROHIBITED_CONTENT/,
  );
});

test("takes OpenAI's overflow inside a stream for an overflow", async () => {
  const error = {
    type: "invalid_request_error",
    code: "context_length_exceeded",
    message: "Too long.",
    param: null,
  };
  const reply = { text: "", breakOff: { type: "error", sequence_number: 2, error } };
  expect((await (await setUp("openai", [reply])).extract()).error).toMatch(/^context overflow/);
});

test("takes Anthropic's filter inside a stream for a refusal", async () => {
  const error = {
    type: "invalid_request_error",
    message: "Output blocked by content filtering policy",
  };
  const { requests, extract } = await setUp("anthropic", [
    { ...ANSWER, breakOff: { type: "error", error } },
    ANSWER,
  ]);
  expect([(await extract()).error, requests.length]).toEqual([`refusal: ${error.message}`, 1]);
});

test("pays for reasoning that a server counts apart from the completion", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 6050 };
  const breakOff = { choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage };
  expect(
    (await (await setUp("compatible", [{ ...ANSWER, breakOff }])).extract()).tokens.output,
  ).toBe(5050);
});

test.each(["google", "anthropic", "openai"])(
  "says that %s cannot enforce a map",
  async (provider) => {
    const { extract, requests } = await setUp(provider, [ANSWER], { structured: true });
    const map = { type: "object", additionalProperties: schema };
    const extraction = await extract({ schema: { type: "object", properties: { map } } });
    expect(extraction).toMatchObject({ output: { total: 12 } });
    expect(extraction.unenforced).toContain("has a map");
    expect(JSON.stringify(requests[0].body)).not.toMatch(/responseSchema|"tools"|"strict":true/);
  },
);

test("Anthropic enforces up to 16 optional values, and is never sent a loose tool", async () => {
  const { extract, requests } = await setUp("anthropic", [ANSWER], { structured: true });
  const withOptional = (count) => {
    const properties = Array.from({ length: count }, (_, at) => [`k${at}`, { type: "string" }]);
    return { schema: { type: "object", properties: Object.fromEntries(properties) } };
  };
  expect((await extract(withOptional(16))).unenforced).toBeUndefined();
  expect(requests[0].body.output_config.format.schema.required).toHaveLength(16);
  expect((await extract(withOptional(17))).unenforced).toContain("17 optional");
  expect(requests[1].body.output_config).toBeUndefined();
  expect(requests.map(({ body }) => body.tools)).toEqual([undefined, undefined]);
});

test.each(PROVIDER_NAMES)("sends %s an image as an image, and text as text", async (provider) => {
  const { extract, requests } = await setUp(provider, [ANSWER]);
  await extract({ file: Buffer.from("pixels"), extension: "jpg" });
  expect(JSON.stringify(requests[0].body)).toMatch(/image\/jpeg.{1,12}cGl4ZWxz/);
  await extract({ file: Buffer.from("total,12"), extension: "csv" });
  expect(requests[1].text).toContain("total,12");
});

test("asks for confidence, and gives it by path", async () => {
  const field_confidence = [
    { field_path: "extracted_data.total", confidence: 0.9 },
    { field_path: "total", confidence: 0.4 },
    { field_path: "other", confidence: "high" },
  ];
  const text = JSON.stringify({ extracted_data: { total: 12 }, field_confidence });
  const { extract, requests } = await setUp("openai", [{ text }], { confidence: true });
  const { output, confidence } = await extract();
  expect([output, confidence]).toEqual([{ total: 12 }, { total: 0.9 }]);
  expect(requests[0].text).toContain('Under "field_confidence"');
});

test("gives up on a silent server, and postpones for one that is gone", async () => {
  const silent = await setUp("openai", [new Promise(() => {})], { timeoutSeconds: 0.1 });
  expect((await silent.extract()).error).toBe("timeout: no answer within 0.1 s");
  expect(silent.turn.lostUsd).toBeGreaterThan((128_000 * prices.output) / 1e6);
  const gone = await setUp("openai", [ANSWER]);
  await gone.close();
  expect([(await gone.extract()).retryable, gone.turn.lostUsd]).toEqual([true, 0]);
});

test("sends page text to a compatible server, and nothing for a scan", async () => {
  const { requests, extract } = await setUp("compatible", [ANSWER]);
  await extract();
  expect(requests[0].text).toContain(
    '<page number="1">\nTotal 12\n</page>\n<page number="2">\nSecond page\n</page>',
  );
  expect(requests[0].body).toMatchObject({
    model: "qwen3:8b",
    stream_options: { include_usage: true },
  });
  expect((await extract({ file: await pdfOf("") })).error).toMatch(/^no text/);
  expect((await extract({ file: Buffer.from("not a PDF") })).error).toMatch(/^unreadable PDF/);
  expect(requests).toHaveLength(1);
});

test("asks for page citations and takes them out of the answer", async () => {
  const field_citations = [
    { field_path: "extracted_data.total", page: "2" },
    { field_path: "x" },
    null,
  ];
  const text = JSON.stringify({ extracted_data: { total: 12 }, field_citations });
  const { requests, extract } = await setUp("google", [{ text }], {
    citations: true,
    structured: true,
  });
  expect(await extract()).toMatchObject({
    output: { total: 12 },
    citations: [{ field_path: "total", page: 2 }],
    raw: text,
  });
  expect(requests[0].body.generationConfig.responseSchema.required).toEqual([
    "extracted_data",
    "field_citations",
  ]);
});

test("passes the provider's own options on, and refuses bad ones", async () => {
  const good = await setUp("openai", [ANSWER], {
    providerOptions: { reasoningEffort: "low" },
    maxOutputTokens: 900,
  });
  await good.extract();
  expect(good.requests[0].body).toMatchObject({
    reasoning: { effort: "low" },
    max_output_tokens: 900,
  });
  const bad = await setUp("openai", [ANSWER], { providerOptions: { store: "maybe" } });
  await expect(bad.extract()).rejects.toThrow(/provider options.*store/s);
});

test("takes an answer that ends with its usage and no reason, as Snowflake's does", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 50 };
  const ending = (content) => ({
    text: "",
    breakOff: { choices: [{ delta: { content } }], usage },
  });
  const { extract } = await setUp("compatible", [ending(ANSWER.text)]);
  expect(await extract()).toMatchObject({ output: { total: 12 }, cost_usd: 0.0025 });
  const cut = await setUp("compatible", [ending('{"total": 1')]);
  expect((await cut.extract()).retryable).toBe(true);
});

test("has OpenRouter give the model the PDF itself, and takes its bill", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 50, cost: 0.25 };
  const breakOff = { choices: [{ delta: {}, finish_reason: "stop" }], usage };
  const { extract, requests, turn } = await setUp("openrouter", [{ ...ANSWER, breakOff }]);
  turn.isCapped = true;
  expect(await extract()).toMatchObject({ cost_usd: 0.25, cost_from: "bill" });
  expect(requests[0].body).toMatchObject({
    plugins: [{ id: "file-parser", pdf: { engine: "native" } }],
    provider: { max_price: { prompt: 2, completion: 10 } },
  });
  const baseUrl = "https://openrouter.ai/api/v1/";
  expect(resolveModel("compatible:a/b", { baseUrl }).provider).toBe("openrouter");
});

test("lowers a limit of its own that the server refuses, but not the user's", async () => {
  const refusal = { status: 400, message: "max_tokens is too large: this model supports 40000." };
  const ours = await setUp("compatible", [refusal, refusal, ANSWER]);
  ours.turn.isCapped = true;
  expect((await ours.extract()).output).toEqual({ total: 12 });
  expect(ours.requests.map(({ body }) => body.max_tokens)).toEqual([128_000, 65_536, 32_768]);
  const theirs = await setUp("compatible", [refusal, ANSWER], { maxOutputTokens: 50_000 });
  theirs.turn.isCapped = true;
  expect((await theirs.extract()).error).toContain("max_tokens");
});

test("converts a TIFF, says so, and adds instructions to the prompt", async () => {
  const create = { width: 4, height: 4, channels: 3, background: "red" };
  const file = await sharp({ create }).tiff().toBuffer();
  const { extract, requests } = await setUp("anthropic", [ANSWER]);
  const extraction = await extract({ file, extension: "tiff", instructions: "Dates are ISO." });
  expect(extraction).toMatchObject({ output: { total: 12 }, converted: "tiff to png", pages: 1 });
  expect(JSON.stringify(requests[0].body)).toMatch(/Dates are ISO.*image\/png/);
  expect((await extract({ extension: "tiff" })).error).toMatch(/^not converted/);
});

test("names the setting that is missing, and uses none beside a key that is given", async () => {
  stubSettings({ OPENAI_API_KEY: "", OPENAI_COMPATIBLE_BASE_URL: "", ANTHROPIC_API_KEY: "site" });
  const check = async (name, options = {}) =>
    (await modelExtractor(name, { timeoutSeconds: 1, ...options })).checkAccess();
  await expect(check("openai:gpt-5")).rejects.toThrow("Set OPENAI_API_KEY");
  await expect(check("compatible:m")).rejects.toThrow("Set OPENAI_COMPATIBLE_BASE_URL");
  await expect(check("opnai:gpt-5")).rejects.toThrow("names no model");
  await expect(check("anthropic:m", { key: "" })).rejects.toThrow("needs a key");
});
