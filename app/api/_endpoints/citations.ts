import { z } from "zod";
import { downloadCitation } from "@/lib/citations/archive";
import { citeQuerySchema, createCitation } from "@/lib/citations/create";
import { readCitation } from "@/lib/citations/read";
import { reportCitation } from "@/lib/citations/report";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";

const citation = z.object({
  id: z.string(),
  url: z.string().describe("Its permanent page."),
  benchmark: z.string(),
  title: z.string(),
  frozenAt: z.string(),
  version: z.number().nullable(),
  signature: z.string().nullable(),
  view: z.string().describe("The slice, its weights and any filter, in words."),
  tags: z.array(z.string()),
  mix: z.array(z.object({ tag: z.string(), weight: z.number() })),
  documents: z.number(),
  rankBy: schemas.rankBy,
  concealed: z
    .enum(["rounded", "withheld"])
    .nullable()
    .describe("What has become of its figures, if the answers have been hidden since."),
  reference: z.string(),
  bibtex: z.string(),
  places: z.array(
    z.object({
      rank: z.number().nullable(),
      score: z.number().nullable().describe("The figure that it is ranked by."),
      withdrawn: z.boolean(),
      entry: schemas.entry.nullable().describe("Null once it is withdrawn."),
    }),
  ),
});

export const CITATION_ENDPOINTS = [
  endpoint({
    method: "POST",
    path: "/benchmarks/{slug}/citations",
    summary: "Freezes a public board's view. The same unchanged view gives the same citation",
    query: citeQuerySchema,
    answer: citation,
    async handle({ viewer, params, query }) {
      const id = await createCitation(viewer, params.slug, query);
      return reportCitation(await readCitation(viewer, id));
    },
  }),
  endpoint({
    method: "GET",
    path: "/citations/{id}",
    summary: "A frozen ranking, with its reference and BibTeX",
    answer: citation,
    handle: async ({ viewer, params }) => reportCitation(await readCitation(viewer, params.id)),
  }),
  endpoint({
    method: "GET",
    path: "/citations/{id}/archive.zip",
    summary: "What may be given out to check a frozen ranking",
    file: "application/zip",
    handle: async ({ viewer, params: { id } }) =>
      fileResponse(await downloadCitation(viewer, id), "application/zip", `ranking-${id}.zip`),
  }),
];
