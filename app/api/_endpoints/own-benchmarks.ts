import { z } from "zod";
import { admitFiles } from "@/lib/changes/admit";
import { truthPicksSchema } from "@/lib/formats/benchmark/picks-schema";
import { namingSchema } from "@/lib/changes/propose";
import { addFiles, createBenchmark } from "@/lib/changes/requests";
import { checkFiles } from "@/lib/changes/check-files";
import { exportEverything } from "@/lib/leaderboard/views/export-everything";
import { withForm, type Form } from "@/lib/server/multipart";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";
import { askingOf, planQuery } from "./plan-query";

const someNames = z.object({ count: z.number(), names: z.array(z.string()) });

const filesCheck = z.object({
  documents: z.number(),
  pages: z.number(),
  schemas: z.number(),
  schemaFile: z.string().nullable(),
  proposedSchema: z.string().nullable().describe("If the files had none: its text."),
  fields: z.array(z.object({ field: z.string(), kind: z.string() })),
  fieldCount: z.number(),
  example: z.object({ id: z.string(), text: z.string() }).nullable(),
  emptyCells: z
    .array(z.object({ field: z.string(), documents: z.number() }))
    .describe("The fields that a sheet of ground truth most often leaves empty."),
  added: someNames,
  withoutTruth: someNames,
  withoutFile: someNames,
  replacedTruth: someNames,
  passedOver: someNames,
  check: z.object({ problems: z.array(z.object({ message: z.string() })) }),
  findings: z.array(z.object({ documents: z.number(), example: z.string() })),
});

const sizeOf = ({ headers }: Request) => Number(headers.get("content-length")) || 0;

export const OWN_BENCHMARK_ENDPOINTS = [
  endpoint({
    method: "POST",
    path: "/benchmarks",
    summary: "Make a private benchmark of your own documents, in the background",
    query: planQuery,
    form: namingSchema.extend(truthPicksSchema.shape),
    status: 202,
    answer: schemas.created.extend({ slug: z.string() }),
    async handle({ viewer, query, request }) {
      await admitFiles(viewer, undefined, sizeOf(request));
      return withForm(request, ({ fields, files }) =>
        createBenchmark(viewer, fields, files, askingOf(query)),
      );
    },
  }),
  endpoint({
    method: "POST",
    path: "/benchmarks/{slug}/documents",
    summary: "Add documents or ground truth to your own benchmark, in the background",
    query: planQuery,
    form: truthPicksSchema,
    status: 202,
    answer: schemas.created,
    async handle({ viewer, params, query, request }) {
      await admitFiles(viewer, params.slug, sizeOf(request));
      const add = ({ fields, files }: Form) =>
        addFiles(viewer, params.slug, fields, files, askingOf(query));
      return { id: await withForm(request, add) };
    },
  }),
  endpoint({
    method: "POST",
    path: "/document-checks",
    summary: "What would be made of some files. Nothing is stored",
    query: z.object({
      benchmark: z
        .string()
        .optional()
        .describe("Your own benchmark, if they are to be added to it."),
    }),
    form: truthPicksSchema,
    answer: filesCheck,
    async handle({ viewer, query, request }) {
      const admitted = await admitFiles(viewer, query.benchmark, sizeOf(request));
      return withForm(request, ({ fields, files }) => checkFiles(admitted, files, fields));
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/export.zip",
    summary: "All of your own benchmark: documents, ground truth, rules, outputs and the ranking",
    file: "application/zip",
    handle: async ({ viewer, params: { slug } }) =>
      fileResponse(await exportEverything(viewer, slug), "application/zip", `${slug}.zip`),
  }),
];
