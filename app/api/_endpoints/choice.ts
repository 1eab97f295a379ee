import { z } from "zod";
import { readChoice } from "@/lib/advice/choice";
import { OUTCOMES } from "@/lib/advice/plan";
import { togetherText } from "@/lib/advice/combinations/words";
import { interestOf, recommendedOf, scopeOf, sentenceOf } from "@/lib/advice/words";
import { nearMissesText } from "@/lib/advice/lower-targets";
import { reasonsOf } from "@/lib/advice/reasons";
import { assumptionsOf, limitsOf } from "@/lib/advice/assumptions";
import { choiceQuerySchema } from "@/lib/advice/query";
import { endpoint } from "./endpoint";
import { figure, range } from "./schemas";

const system = z.object({
  id: z.string(),
  system: z.string(),
  combines: z
    .array(z.string())
    .nullable()
    .describe("The runs of a combination, by id. An uploaded one has empty ids."),
  valueF1: figure,
  basis: z.enum(["documents", "overall accuracy"]),
  outcome: z.enum(OUTCOMES),
  threshold: figure.describe("Scores of at least this pass unreviewed."),
  valueShare: z.number().describe("The share of values that pass unreviewed."),
  documentShare: z.number().describe("The share of documents of which nothing is reviewed."),
  faultlessShare: figure.describe("Of those documents, the share with no error or omission."),
  accuracy: figure.describe("Of the values that pass, on held-out documents."),
  interval: range,
  reviewed: z.number().describe("Values or documents a month."),
  extraction: figure.describe("Dollars a month, as are the rest. Null without a usable price."),
  confidence: z.number().describe("Any added price for confidence."),
  review: z.number(),
  reviewRange: range,
  corrections: z
    .number()
    .describe("Putting right what is found. Zero unless a cost by hand or of errors is given."),
  mistakes: z.number().describe("How many errors get through in a month."),
  errors: z.number().describe("What those cost."),
  total: figure,
  range: range.describe("Of the total, or without a price of the rest."),
});

export const CHOICE_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/choose",
    summary: "Each system's threshold and monthly cost, and which to choose",
    query: choiceQuerySchema,
    answer: z.object({
      signature: z.string().nullable(),
      recommended: z.string().nullable().describe("An id in `systems`."),
      sentence: z.string(),
      view: z.string().describe("Which documents and systems it is about."),
      interest: z.string().nullable().describe("What the benchmark's makers have at stake."),
      reasons: z.array(z.string()),
      nearMisses: z.array(z.string()).describe("What a slightly lower target would cost."),
      assumptions: z.array(z.string()),
      limits: z.array(z.string()).describe("What the data cannot tell."),
      byHand: figure.describe("Dollars a month today, given `minutes` and `wage`."),
      saving: figure.describe("Against that, of the best system. Below zero none is recommended."),
      combinations: z.object({
        state: z
          .enum(["none", "trying", "tried", "unchecked", "failed"])
          .describe("While it is `trying`, ask again later."),
        sentence: z.string().nullable(),
      }),
      systems: z.array(system).describe("The cheapest first, and the unpriced last."),
    }),
    async handle({ viewer, params, query }) {
      const choice = await readChoice(viewer, params.slug, query);
      return {
        signature: choice.standings.version?.signature ?? null,
        recommended: recommendedOf(choice)?.entry.id ?? null,
        sentence: sentenceOf(choice),
        view: scopeOf(choice),
        interest: interestOf(choice) ?? null,
        reasons: reasonsOf(choice),
        nearMisses: nearMissesText(choice),
        assumptions: assumptionsOf(choice),
        limits: limitsOf(choice),
        byHand: choice.needs.byHand,
        saving: choice.saving,
        combinations: { state: choice.together.state, sentence: togetherText(choice) ?? null },
        systems: choice.options.map(({ entry: { id, system, valueF1 }, plan, ...costs }) => ({
          id,
          system,
          valueF1,
          ...costs,
          ...plan,
          combines: costs.combines ?? null,
        })),
      };
    },
  }),
];
