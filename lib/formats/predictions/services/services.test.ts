import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isUserError } from "../../../errors";
import { entriesOf, valueAt } from "../../../json/path";
import { readUpload, SCHEMA } from "../../test-files";
import { NotANumbers } from "../../entries/not-a-number";
import { readPrediction } from "../read-prediction";

const ANSWER = { total: 3, rows: [{ item: "oar" }] };
const TEXT = JSON.stringify(ANSWER);
const CORNERS = [4, 2, 6, 2, 6, 3, 4, 3];
const SIZE = { width: 8, height: 8 };
const BOX = { left: 0.5, top: 0.25, width: 0.25, height: 0.125 };
const EVIDENCE = {
  citations: [{ field_path: "rows[0].item", page: 2, bbox: Object.values(BOX) }],
  confidence: { "rows[0].item": 0.75 },
};
const mirror = (item) => ({ rows: [{ item }] });
const typed = (place) => ({
  total: { type: "number", valueNumber: 3 },
  rows: {
    valueArray: [{ valueObject: { item: { valueString: "oar", confidence: 0.75, ...place } } }],
  },
});
const PAGES = [1, 2].map((pageNumber) => ({ pageNumber, ...SIZE }));
const extendOutput = (score) => ({
  value: ANSWER,
  metadata: {
    "rows[0].item": {
      ...score,
      citations: [
        {
          page: { number: 2, ...SIZE },
          polygon: [
            { x: 6, y: 3 },
            { x: 4, y: 2 },
          ],
        },
      ],
    },
  },
});
const datalab = (citation) => ({
  extraction_schema_json: JSON.stringify({
    total: 3,
    total_citations: [],
    rows: [{ item: "oar", item_citations: [citation], item_score: { score: 4 }, item_meta: {} }],
  }),
  json: {
    children: [
      {
        id: "/page/1/Page/0",
        bbox: [0, 0, 8, 8],
        children: [
          { id: "line", bbox: [4, 2, 6, 3] },
          { id: "table", bbox: [0, 0, 8, 4] },
        ],
      },
    ],
  },
  status: "complete",
  page_count: 2,
  runtime: 1.5,
  cost_breakdown: { final_cost_cents: 4 },
});
const chat = (message, finish_reason = "stop") => ({ choices: [{ message, finish_reason }] });
const claude = (content, stop_reason = "end_turn") => ({ type: "message", content, stop_reason });
const gemini = (parts, finishReason = "STOP") => ({
  candidates: [{ content: { parts }, finishReason }],
});

const POINTS = [
  { x: 4, y: 2 },
  { x: 6, y: 3 },
];
const FRACTIONS = POINTS.map(({ x, y }) => ({ x: x / 8, y: y / 8 }));
const CITED = { answer: { citations: EVIDENCE.citations } };
const CORRECTED = { total: 4, rows: [] };
const converse = (content, stopReason = "end_turn") => ({
  output: { message: { role: "assistant", content } },
  stopReason,
  metrics: { latencyMs: 5 },
});
const word = (start, end, xmin, xmax) => ({
  page: 2,
  range: { start, end },
  box: { xmin, xmax, ymin: 0.25, ymax: 0.375 },
});
const entities = [
  { type: "total", mentionText: "9", confidence: 0.1 },
  { type: "total", confidence: 0.2, normalizedValue: { moneyValue: { units: "3" } } },
  {
    type: "rows",
    properties: [
      {
        type: "rows/item",
        mentionText: "oar",
        confidence: 0.75,
        pageAnchor: { pageRefs: [{ page: "1", boundingPoly: { normalizedVertices: FRACTIONS } }] },
      },
    ],
  },
];

/** The format, a response, and what must be read beside the answer. */
const GOOD = [
  [
    "LlamaExtract",
    {
      extraction_agent_id: "agent",
      status: "SUCCESS",
      data: ANSWER,
      extraction_metadata: { field_metadata: mirror({ confidence: 0.75 }) },
    },
    { answer: { confidence: EVIDENCE.confidence } },
  ],
  ["LlamaExtract", { original_data: ANSWER, data: CORRECTED, status: "accepted" }, {}],
  [
    "Extend",
    {
      object: "document_processor_run",
      edited: true,
      output: { value: CORRECTED, metadata: {} },
      initialOutput: {
        value: ANSWER,
        metadata: {
          "rows[0].item": {
            citations: [{ page: 2, pageWidth: 8, pageHeight: 8, polygon: POINTS }],
          },
        },
      },
    },
    CITED,
  ],
  [
    "Extend",
    {
      object: "document_processor_run",
      output: {
        total: { type: "currency", value: { amount: 3 }, references: [{ page: 2 }] },
        rows: { type: "array", value: ANSWER.rows, references: [] },
      },
    },
    { answer: { citations: [{ field_path: "total", page: 2 }] } },
  ],
  [
    "Reducto",
    { status: "Completed", reason: null, result: { usage: { num_pages: 2 }, result: [ANSWER] } },
    { pages: 2 },
  ],
  [
    "LandingAI",
    {
      extraction: ANSWER,
      extraction_metadata: mirror({ value: "oar", ranges: [{ start: 4, end: 8 }] }),
      structure: {
        children: [
          {
            atomic_grounding: [
              word(0, 4, 0, 0.25),
              word(4, 6, 0.5, 0.625),
              word(6, 8, 0.625, 0.75),
              word(8, 9, 0.75, 1),
            ],
          },
        ],
      },
    },
    CITED,
  ],
  [
    "Datalab",
    { ...datalab("/page/1/Text/4"), json: null, cost_breakdown: null, total_cost: 3 },
    { answer: { citations: [{ page: 2 }] }, costUsd: 0.03 },
  ],
  [
    "Azure Content Understanding",
    { contents: [{ kind: "document", pages: PAGES, fields: typed({ source: "D(2,4,2,2,1)" }) }] },
    { answer: EVIDENCE },
  ],
  [
    "Azure Document Intelligence",
    {
      model_id: "custom",
      pages: [{ page_number: 2, ...SIZE }],
      documents: [
        {
          fields: {
            total: { value_type: "currency", value: { amount: 3 } },
            rows: {
              kind: "array",
              values: [
                {
                  kind: "object",
                  properties: {
                    item: {
                      value_type: "date",
                      value: null,
                      content: "oar",
                      bounding_regions: [{ page_number: 2, polygon: POINTS }],
                    },
                  },
                },
              ],
            },
          },
        },
      ],
    },
    CITED,
  ],
  [
    "Azure Document Intelligence",
    {
      analyzeResult: {
        readResults: [{ page: 2, ...SIZE }],
        documentResults: [{ fields: typed({ page: 2, boundingBox: CORNERS }) }],
      },
    },
    { answer: EVIDENCE },
  ],
  ["Google Document AI", { document: { entities, pages: PAGES } }, { answer: EVIDENCE, pages: 2 }],
  [
    "Mindee",
    {
      inference: {
        result: {
          fields: {
            total: { value: 3, confidence: "High" },
            rows: {
              items: [
                {
                  fields: {
                    item: {
                      value: "oar",
                      locations: [{ page: 1, polygon: FRACTIONS.map(Object.values) }],
                    },
                  },
                },
              ],
            },
          },
        },
      },
    },
    CITED,
  ],
  [
    "Box AI",
    { answer: ANSWER, completion_reason: "done", confidence_score: { total: { score: 0.5 } } },
    { answer: { confidence: { total: 0.5 } } },
  ],
  ["Snowflake AI_EXTRACT", { error: null, response: { total: 3, rows: { item: ["oar"] } } }, {}],
  [
    "Snowflake AI_EXTRACT",
    { response: ANSWER, scoring: { scores: { total: { score: 0.5 } } } },
    { answer: { confidence: { total: 0.5 } } },
  ],
  ["Bedrock Converse", converse([{ reasoningContent: {} }, { text: TEXT }]), { latencyMs: 5 }],
  ["Bedrock Converse", converse([{ toolUse: { input: ANSWER } }]).output.message, {}],
  [
    "OpenAI chat completion",
    {
      ...chat({ content: TEXT, function_call: { name: "", arguments: "" } }),
      usage: { cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 2 } },
    },
    { costUsd: 2.25 },
  ],
  [
    "LlamaExtract",
    {
      status: "COMPLETED",
      extract_result: ANSWER,
      metadata: { usage: { num_pages_extracted: 2 } },
      extract_metadata: {
        field_metadata: {
          document_metadata: mirror({
            extraction_confidence: 0.75,
            citation: [
              { page: 2, bounding_boxes: [{ x: 4, y: 2, w: 2, h: 1 }], page_dimensions: SIZE },
            ],
          }),
        },
      },
    },
    { answer: EVIDENCE, pages: 2 },
  ],
  [
    "Reducto",
    {
      usage: { num_pages: 2, credits: 9 },
      result: [
        {
          total: { value: 3, citations: [] },
          ...mirror({
            value: "oar",
            citations: [
              {
                bbox: { ...BOX, page: 1, original_page: 2 },
                confidence: "high",
                granular_confidence: { extract_confidence: 0.75 },
              },
            ],
          }),
        },
      ],
    },
    { answer: EVIDENCE, pages: 2, costUsd: null },
  ],
  [
    "Extend",
    {
      object: "extract_run",
      status: "PROCESSED",
      output: extendOutput({ reviewAgentScore: 4, ocrConfidence: 1 }),
    },
    { answer: EVIDENCE },
  ],
  [
    "Extend",
    {
      object: "extract_run",
      reviewed: true,
      output: { value: { total: 4, name: "corrected" } },
      initial_output: extendOutput({ review_agent_score: null, logprobs_confidence: 0.75 }),
    },
    { answer: EVIDENCE },
  ],
  [
    "Reducto",
    {
      usage: { num_pages: 2 },
      result: [ANSWER],
      citations: [
        mirror([{ bbox: { ...BOX, page: 2 }, granular_confidence: { extract_confidence: 0.75 } }]),
      ],
    },
    { answer: EVIDENCE },
  ],
  [
    "LandingAI",
    { extraction: ANSWER, extraction_metadata: ANSWER, metadata: { duration_ms: 5 } },
    { latencyMs: 5 },
  ],
  ["Datalab", datalab("line"), { answer: EVIDENCE, pages: 2, latencyMs: 1500, costUsd: 0.04 }],
  ["Datalab", datalab({ block: "table", bbox: [4, 2, 6, 3] }), { answer: EVIDENCE }],
  [
    "Mistral OCR",
    { pages: [{}], document_annotation: TEXT, usage_info: { pages_processed: 1 } },
    { pages: 1 },
  ],
  [
    "Azure Content Understanding",
    {
      status: "Succeeded",
      result: { contents: [{ pages: PAGES, fields: typed({ source: `D(2,${CORNERS})` }) }] },
    },
    { answer: EVIDENCE, pages: 2 },
  ],
  [
    "Azure Document Intelligence",
    {
      status: "succeeded",
      analyzeResult: {
        pages: PAGES,
        documents: [
          {
            fields: {
              ...typed({ boundingRegions: [{ pageNumber: 2, polygon: CORNERS }] }),
              total: { valueCurrency: { amount: 3, currencyCode: "EUR" } },
            },
          },
        ],
      },
    },
    { answer: EVIDENCE, pages: 2 },
  ],
  [
    "Bedrock Data Automation",
    {
      inference_result: ANSWER,
      explainability_info: [
        mirror({ confidence: 0.75, geometry: [{ page: 2, boundingBox: BOX }] }),
      ],
    },
    { answer: EVIDENCE },
  ],
  ["OpenAI chat completion", { ...chat({ content: TEXT }), cost_usd: 2 }, { costUsd: 2 }],
  [
    "OpenAI chat completion",
    chat({ content: null, tool_calls: [{ function: { arguments: TEXT } }] }),
    {},
  ],
  [
    "OpenAI response",
    { object: "response", error: null, output: [{ type: "function_call", arguments: TEXT }] },
    {},
  ],
  [
    "OpenAI batch",
    {
      id: "batch_1",
      custom_id: "a",
      response: { status_code: 200, body: chat({ content: TEXT }) },
    },
    {},
  ],
  [
    "Anthropic message",
    claude([
      { type: "thinking", thinking: "{}" },
      { type: "text", text: TEXT },
    ]),
    {},
  ],
  [
    "Anthropic batch",
    {
      custom_id: "a",
      result: {
        type: "succeeded",
        message: claude([
          { type: "text", text: "Here." },
          { type: "tool_use", input: ANSWER },
        ]),
      },
    },
    {},
  ],
  [
    "Gemini response",
    gemini([
      { text: '{"total": 1}', thought: true },
      { text: TEXT.slice(0, 5) },
      { text: TEXT.slice(5) },
    ]),
    {},
  ],
  ["Gemini batch", { key: "a", response: gemini([{ functionCall: { args: ANSWER } }]) }, {}],
  [
    "run-llama result",
    {
      request: { example_id: "a" },
      output: {
        extracted_data: ANSWER,
        field_citations: [
          ...EVIDENCE.citations,
          { field_path: "rows[0].item", page: null, confidence: 0.75 },
        ],
      },
    },
    { answer: EVIDENCE },
  ],
];

describe.each(GOOD)("%s", (format, response, expected) => {
  it.each([
    ["its own file", { "a.json": response }],
    ["a record", { "p.jsonl": { id: "a", output: response } }],
    ["an unknown wrapper", { "a/out.json": { run: 1, reply: { raw: JSON.stringify(response) } } }],
  ])("is read in %s", async (_, files) => {
    const { predictions, problems, check } = await readUpload(files);
    expect(problems).toEqual([]);
    expect(predictions[0].answer.output).toEqual(ANSWER);
    expect(predictions).toMatchObject([expected]);
    expect(check.formats).toMatchObject([{ format }]);
  });
});

it.each([
  [{ extract_result: null, status: "FAILED", error_message: "no pages" }, "no pages"],
  [{ extract_result: null, status: "RUNNING" }, "its status is RUNNING"],
  [{ object: "extract_run", status: "FAILED", failure_message: "no credits" }, "no credits"],
  [{ object: "extract_run", reviewed: true, output: { value: ANSWER } }, "a person reviewed it"],
  [{ extraction_schema_json: null, success: false, error: "bad file" }, "bad file"],
  [{ extraction_schema_json: '{"total": ' }, "cut off"],
  [{ id: "op", status: "Failed", error: { code: "InvalidContent" } }, "InvalidContent"],
  [chat({ content: TEXT }, "length"), "cut off"],
  [chat({ content: null, refusal: "I cannot" }), "I cannot"],
  [
    {
      object: "response",
      status: "incomplete",
      incomplete_details: { reason: "max_output_tokens" },
    },
    "cut off",
  ],
  [{ custom_id: "a", response: { status_code: 429, body: { error: "slow down" } } }, "slow down"],
  [{ custom_id: "a", response: null, error: { code: "batch_expired" } }, "batch_expired"],
  [claude([{ type: "tool_use", input: ANSWER }], "max_tokens"), "cut off"],
  [{ custom_id: "a", result: { type: "expired" } }, "its status is expired"],
  [gemini([{ text: "{" }], "MAX_TOKENS"), "cut off"],
  [{ promptFeedback: { blockReason: "SAFETY" } }, "SAFETY"],
  [{ key: "a", error: { code: 13 } }, "13"],
  [{ status: "Failed", reason: "it is locked", result: null }, "it is locked"],
  [converse([{ text: TEXT }], "max_tokens"), "cut off"],
  [converse([{ text: TEXT }], "guardrail_intervened"), "guardrail_intervened"],
  [chat({ content: TEXT }, "error"), "failed part-way"],
  [{ job: { polling_url: "", error: { code: "422-001" } } }, "422-001"],
  [{ entities, revisions: [{ processor: "p" }, { agent: "ann" }] }, "a person revised it"],
  [{ inference_result: ANSWER, _editHistory: [{ editedBy: "ann" }] }, "a person edited it"],
  [{ flowDefinitionArn: "", humanAnswers: [{ answerContent: ANSWER }] }, "people who reviewed"],
])("%j fails its document", async (response, reason) => {
  const { predictions, problems } = await readUpload({ "a.json": { ...response, cost: 2 } });
  expect(predictions).toMatchObject([{ costUsd: 2, failure: {} }]);
  expect(problems).toEqual([expect.stringContaining(reason)]);
});

it.each([
  [{ DocumentMetadata: { Pages: 1 }, ExpenseDocuments: [] }, "Amazon Textract"],
  [{ analyzeResult: { pages: PAGES, tables: [] } }, "text and layout"],
  [{ result: { type: "full", chunks: [] }, usage: { num_pages: 1 } }, "a Reducto parse"],
  [{ result: { type: "url", url: "https://example.com" }, studio_link: null }, "a link"],
  [{ pages: [{ markdown: "3" }], document_annotation: null }, "without a document annotation"],
  [{ document: { pages: [{ dimension: {}, layout: {} }] } }, "without entities"],
  [{ schema_name: "DoclingDocument" }, "Docling"],
])("%j is named as a response that cannot be scored", async (response, reason) => {
  const { predictions, problems } = await readUpload({ "a.json": response });
  expect(predictions).toMatchObject([{ failure: {} }]);
  expect(problems[0]).toContain(reason);
});

it("reads Bedrock's empty text as null, unless the schema asks for text alone", async () => {
  const properties = { tip: { type: "number" }, note: { type: "string" } };
  const { outputs } = await readUpload(
    { "a.json": { inference_result: { tip: "", note: "" } } },
    { schema: { properties } },
  );
  expect(outputs).toEqual({ "g/a": { tip: null, note: "" } });
});

it("keeps a Datalab key that the schema declares", async () => {
  const answer = { credit: "open", credit_score: 3 };
  const { predictions } = await readUpload(
    { "a.json": { extraction_schema_json: JSON.stringify({ ...answer, credit_citations: [] }) } },
    { schema: { properties: { credit: {}, credit_score: {} } } },
  );
  expect(predictions[0].answer).toEqual({ output: answer, citations: [] });
});

it("does not look for an answer inside run-llama's", async () => {
  const extracted_data = { data: ANSWER, total: { value: 3 } };
  const line = { request: { example_id: "a" }, output: { extracted_data } };
  expect((await readUpload({ "long.jsonl": line })).outputs).toEqual({ "g/a": extracted_data });
});

it("reads or refuses any response with one value replaced", () => {
  const pathsIn = (value) =>
    entriesOf(value).flatMap(([key, item]) => [
      [key],
      ...pathsIn(item).map((path) => [key, ...path]),
    ]);
  const places = GOOD.flatMap(([, response]) =>
    pathsIn(response).map((path) => ({ response, path })),
  );
  const awkward = fc.constantFrom(
    null,
    "",
    "{",
    -1,
    10n ** 30n,
    true,
    [],
    [null],
    [[]],
    {},
    { toString: 1 },
  );
  const setting = { schema: SCHEMA, notANumbers: new NotANumbers(), needsExample: true };
  fc.assert(
    fc.property(fc.noBias(fc.constantFrom(...places)), awkward, ({ response, path }, other) => {
      const value = structuredClone(response);
      valueAt(value, path.slice(0, -1))[path.at(-1)] = structuredClone(other);
      try {
        const { prediction } = readPrediction(
          { id: "a", name: "a", file: "a", order: 0, value },
          setting,
        );
        return "answer" in prediction !== "failure" in prediction;
      } catch (error) {
        if (!isUserError(error)) throw error;
      }
    }),
    { seed: 1, numRuns: 4000 },
  );
});
