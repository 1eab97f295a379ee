import { z } from "zod";
import { notFound, requireAccount } from "@/lib/accounts/access";
import { line } from "@/lib/input";
import { stringifyJson } from "@/lib/json/value";
import { readCatalog, searchOffers } from "@/lib/paid-runs/catalog";
import { cancelRun } from "@/lib/paid-runs/control";
import { quoteRuns, quoteSchema } from "@/lib/paid-runs/quote";
import { readReceipt, readRun } from "@/lib/paid-runs/read";
import { setupsIn } from "@/lib/paid-runs/setup";
import { startRuns, systemSchema, termsSchema } from "@/lib/paid-runs/start";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";

const MAX_OFFERS = 30;

const remarks = z.array(
  z.object({ text: z.string(), documents: z.number(), examples: z.array(z.string()) }),
);

const quote = z.object({
  extractor: z.string(),
  recipient: z.string().describe("Who would receive the documents."),
  error: z.string().nullable().describe("Why it cannot be run."),
  waiting: z.number().describe("How many documents would be sent."),
  pages: z.number(),
  answered: z.number().describe("How many were answered before, and are not bought again."),
  failed: z.number(),
  likelyUsd: z.number().nullable(),
  worstUsd: z.number().nullable().describe("The most that is set aside for one document."),
  spentUsd: z.number().describe("What a trial or a stopped run has cost. The cap counts it."),
  prices: z.record(z.string(), z.unknown()).nullable(),
  leftOut: remarks.describe("What it cannot take."),
  notes: remarks.describe("What is changed on the way out."),
  isRunning: z.boolean(),
});

const run = z.object({
  id: z.string(),
  state: z.enum(["running", "tried", "stopped", "done"]),
  note: z.string().nullable().describe("Why it stopped short."),
  done: z.number(),
  failed: z.number(),
  total: z.number(),
  failures: z.array(z.string()).describe("The first few, each after its document's id."),
  costUsd: z.number().describe("What all its answers were measured to cost."),
  unmeteredUsd: z.number().describe("The most that requests with no bill can have cost."),
  spentUsd: z.number().describe("What counts towards its cap."),
  reservedUsd: z.number().describe("Set aside for requests under way."),
  maxCost: z.number().nullable(),
});

export const RUN_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/extractors",
    summary: "Search the models and services that this site can run",
    query: z.object({ q: line(200).default("") }),
    answer: z.object({
      extractors: z.array(z.object({ extractor: z.string(), title: z.string() })),
    }),
    async handle({ viewer, query }) {
      requireAccount(viewer);
      return { extractors: searchOffers(await readCatalog(), query.q).slice(0, MAX_OFFERS) };
    },
  }),
  endpoint({
    method: "POST",
    path: "/benchmarks/{slug}/quotes",
    summary: "What runs would send and cost. It needs no key, and sends nothing",
    body: quoteSchema.strict(),
    answer: z.object({ quotes: z.array(quote) }),
    handle: async ({ viewer, params, body }) => ({
      quotes: await quoteRuns(viewer, params.slug, setupsIn(body)),
    }),
  }),
  endpoint({
    method: "POST",
    path: "/benchmarks/{slug}/runs",
    summary:
      "Run a model or a service. It answers with the submission that the run becomes. The same again sends only what has no answer",
    body: systemSchema.extend(termsSchema.shape).strict(),
    status: 202,
    answer: schemas.created,
    async handle({ viewer, params, body }) {
      const order = { ...body, benchmarks: [params.slug], systems: [body] };
      const { started, earlier } = await startRuns(viewer, order);
      return { id: started[0] ?? earlier[0]! };
    },
  }),
  endpoint({
    method: "GET",
    path: "/runs/{id}",
    summary: "The progress and spending of your run",
    answer: run,
    async handle({ viewer, params }) {
      const found = await readRun(viewer, params.id);
      if (!found) throw notFound("run");
      return found;
    },
  }),
  endpoint({
    method: "POST",
    path: "/runs/{id}/cancel",
    summary: "Stop your run. Its paid answers are kept",
    status: 202,
    answer: schemas.created,
    async handle({ viewer, params: { id } }) {
      await cancelRun(viewer, id);
      return { id };
    },
  }),
  endpoint({
    method: "GET",
    path: "/submissions/{id}/receipt.json",
    summary: "How a submission that was run here was made",
    file: "application/json",
    async handle({ viewer, params: { id } }) {
      const receipt = await readReceipt(viewer, id);
      if (!receipt) throw notFound("receipt");
      return fileResponse(stringifyJson(receipt), "application/json", `receipt-${id}.json`);
    },
  }),
];
