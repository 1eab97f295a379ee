import { z } from "zod";
import { requireAdmin } from "@/lib/accounts/access";
import { importOptionsSchema } from "@/lib/benchmarks/import";
import { readImport, startArchiveImport } from "@/lib/benchmarks/import-job";
import { readMetrics } from "@/lib/server/monitoring";
import { withForm } from "@/lib/server/multipart";
import { endpoint } from "./endpoint";
import * as schemas from "./schemas";

export const OPERATION_ENDPOINTS = [
  endpoint({
    method: "POST",
    path: "/imports",
    summary: "Admins: import a benchmark from a zip, in the background",
    form: importOptionsSchema,
    status: 202,
    answer: schemas.created,
    async handle({ viewer, request }) {
      requireAdmin(viewer);
      return {
        id: await withForm(request, ({ fields, files }) =>
          startArchiveImport(viewer, fields, files),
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
