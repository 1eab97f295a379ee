import { z } from "zod";
import { requireAdmin } from "@/lib/accounts/access";
import { importOptionsSchema } from "@/lib/changes/import-options";
import { truthPicksSchema } from "@/lib/formats/benchmark/picks-schema";
import { readImport } from "@/lib/changes/read";
import { importArchive } from "@/lib/changes/requests";
import { readMetrics } from "@/lib/server/monitoring";
import { withForm } from "@/lib/server/multipart";
import { endpoint } from "./endpoint";
import * as schemas from "./schemas";
import { askingOf, planQuery } from "./plan-query";

export const OPERATION_ENDPOINTS = [
  endpoint({
    method: "POST",
    path: "/imports",
    summary: "Admins: import a benchmark from a zip, in the background",
    query: planQuery,
    form: importOptionsSchema.extend(truthPicksSchema.shape),
    status: 202,
    answer: schemas.created,
    async handle({ viewer, query, request }) {
      requireAdmin(viewer);
      return {
        id: await withForm(request, ({ fields, files }) =>
          importArchive(viewer, fields, files, askingOf(query)),
        ),
      };
    },
  }),
  endpoint({
    method: "GET",
    path: "/imports/{id}",
    summary: "How an import is going: your own, or for admins any of the site's",
    answer: z.object({
      status: z.enum(["queued", "running", "done", "failed"]),
      step: z.string(),
      done: z.number(),
      total: z.number(),
      error: z.string().nullable(),
    }),
    handle: ({ viewer, params }) => readImport(viewer, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/metrics",
    summary: "Admins: the queue, the store, and the process that answers",
    answer: z.object({
      jobs: z.array(z.object({ kind: z.string(), status: z.string(), count: z.number() })),
      oldestOpenJobSeconds: z.number(),
      users: z.number(),
      submissions: z.number(),
      databaseBytes: z.number(),
      process: z.object({
        pid: z.number(),
        uptimeSeconds: z.number(),
        residentBytes: z.number(),
        requests: z.record(z.string(), z.number()),
        requestSeconds: z.number(),
      }),
    }),
    handle: ({ viewer }) => readMetrics(viewer),
  }),
];
