import { z } from "zod";
import { can } from "@/lib/accounts/access";
import { isVerifiedName } from "@/lib/accounts/teams/name";
import type { Viewer } from "@/lib/accounts/viewer";
import { percent } from "@/lib/display";
import { reportDocument } from "@/lib/evaluate/score-prediction";
import { badgeSvg } from "@/lib/formats/exports/badge";
import { flag, readInput } from "@/lib/input";
import { startNow } from "@/lib/jobs/queue";
import { cellsCsv } from "@/lib/leaderboard/cells/read-cells";
import { intervalsOf } from "@/lib/leaderboard/runs/intervals";
import { standingOf } from "@/lib/leaderboard/rankings/entries";
import { ownSubmissions } from "@/lib/leaderboard/runs/own-runs";
import {
  pagingSchema,
  sliceQuerySchema,
  versionParam,
  type SliceQuery,
} from "@/lib/leaderboard/scores/query";
import { repeatsOf } from "@/lib/leaderboard/scores/mean";
import { resultsOf, summaryOf } from "@/lib/leaderboard/scores/runs";
import { readSubmission } from "@/lib/leaderboard/runs/submission";
import { cancelRun, discardRun } from "@/lib/paid-runs/control";
import { readUnsubmitted, type RunView } from "@/lib/paid-runs/read";
import { withForm } from "@/lib/server/multipart";
import { changeSchema, changeSubmission, deleteSubmission } from "@/lib/submissions/change";
import { createSubmission } from "@/lib/submissions/create";
import { submissionSchema } from "@/lib/submissions/details";
import { downloadOwnFiles } from "@/lib/submissions/own-files";
import { admitUpload, discardUpload, receiveUpload } from "@/lib/submissions/receive";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";
import { readingForm, uploadCheck } from "./upload-schemas";

const submissionAnswer = z.object({
  id: z.string(),
  benchmark: z.string(),
  system: z.string(),
  organisation: z.string(),
  organisationVerified: schemas.organisationVerified,
  category: z.string(),
  link: z.string(),
  notes: z.string(),
  label: z.string(),
  commit: z.string(),
  repeatGroup: z.string(),
  standing: schemas.standing,
  visibility: schemas.visibility,
  publishNote: z
    .string()
    .nullable()
    .describe("Why it waits for an admin, or could not be published."),
  status: schemas.status,
  error: z.string().nullable(),
  progress: z.object({ step: z.string(), done: z.number(), total: z.number() }).nullable(),
  signature: z.string(),
  summary: schemas.summary.nullable(),
  intervals: z.record(z.string(), schemas.range).nullable(),
  documents: z
    .array(schemas.documentResult)
    .describe("Empty when the benchmark's answers are hidden."),
  problems: schemas.problems.describe("Only for its owner."),
});

/** A run answers under its submission's id from the start. */
function describeRun(run: RunView): z.input<typeof submissionAnswer> {
  const { id, benchmark, setup, state, note, done, total, failures } = run;
  const isRunning = state === "running";
  const error = isRunning
    ? null
    : [note ?? "Only one document has been tried.", ...failures].join(" ");
  return {
    id,
    benchmark: benchmark.slug,
    system: setup.system,
    organisation: "",
    organisationVerified: false,
    category: setup.category,
    link: "",
    notes: "",
    label: setup.label ?? "",
    commit: "",
    repeatGroup: "",
    standing: "run-here",
    visibility: "private",
    publishNote: null,
    status: isRunning ? "queued" : "failed",
    error,
    progress: isRunning ? { step: "Reading documents", done, total } : null,
    signature: "",
    summary: null,
    intervals: null,
    documents: [],
    problems: error ? [{ file: "", message: error }] : [],
  };
}

async function describe(
  viewer: Viewer,
  id: string,
  query: SliceQuery,
): Promise<z.input<typeof submissionAnswer>> {
  const unsubmitted = await readUnsubmitted(viewer, id);
  if (unsubmitted) return describeRun(unsubmitted);
  const { submission, standings, version, slice, run, problems, error, ...view } =
    await readSubmission(viewer, id, query);
  const results =
    run && can.seeDetail(viewer, standings.benchmark) ? resultsOf(run, slice.positions) : [];
  return {
    ...submission,
    ...view,
    error,
    benchmark: standings.benchmark.slug,
    standing: standingOf(submission),
    organisationVerified: isVerifiedName(submission.organisation, submission.profile),
    signature: version.signature,
    intervals: run ? await intervalsOf(standings.benchmark, run, slice) : null,
    documents: results.map((result, at) => ({
      ...reportDocument({ ...result, id: standings.catalog.documents[slice.positions[at]!]!.name }),
      // Only a limit of ours leaves a failed document's zero inexact.
      ...(result.status === "failed" && !result.exact && { cause: "resource limit" as const }),
    })),
    problems: error ? [{ file: "", message: error }, ...problems] : problems,
  };
}

export const SUBMISSION_ENDPOINTS = [
  endpoint({
    method: "POST",
    path: "/benchmarks/{slug}/submissions",
    summary:
      "Submit predictions. It answers once they are stored for good; an Idempotency-Key header makes a retry safe",
    form: submissionSchema.extend(readingForm.shape),
    status: 202,
    answer: schemas.created.extend({ check: uploadCheck }),
    async handle({ viewer, params: { slug }, request }) {
      await admitUpload(viewer, slug);
      return withForm(request, async ({ fields, files }) => {
        const details = readInput(submissionSchema, fields);
        const upload = await receiveUpload(viewer, slug, files, readInput(readingForm, fields));
        const key = request.headers.get("idempotency-key") ?? undefined;
        const { id, jobId } = await createSubmission(viewer, upload.id, details, key).finally(() =>
          discardUpload(upload.id),
        );
        startNow(jobId);
        return { id, check: upload.check };
      });
    },
  }),
  endpoint({
    method: "POST",
    path: "/benchmarks/{slug}/uploads",
    summary:
      "Check prediction files without scoring them. The submit page then turns the upload into a submission",
    form: readingForm,
    status: 201,
    answer: schemas.created.extend({
      matched: z.number(),
      documents: z.number(),
      check: uploadCheck,
      problems: schemas.problems,
    }),
    async handle({ viewer, params: { slug }, request }) {
      await admitUpload(viewer, slug);
      return withForm(request, ({ fields, files }) =>
        receiveUpload(viewer, slug, files, readInput(readingForm, fields)),
      );
    },
  }),
  endpoint({
    method: "GET",
    path: "/submissions",
    summary: "Your own and your teams' submissions, newest first",
    query: pagingSchema(100),
    answer: z.object({
      submissions: z.array(
        z.object({
          id: z.string(),
          system: z.string(),
          label: z.string(),
          commit: z.string(),
          team: z
            .object({ id: z.string(), name: z.string() })
            .nullable()
            .describe("Null for your own."),
          benchmark: z.string().nullable().describe("Null if it has since been closed to you."),
          status: schemas.status,
          visibility: schemas.visibility,
          submittedAt: z.string(),
        }),
      ),
      nextOffset: schemas.nextOffset,
    }),
    async handle({ viewer, query }) {
      const { submissions, total } = await ownSubmissions(viewer, query);
      return { submissions, nextOffset: schemas.offsetAfter(query, total) };
    },
  }),
  endpoint({
    method: "GET",
    path: "/submissions/{id}",
    summary: "A submission's status and results",
    query: sliceQuerySchema,
    answer: submissionAnswer,
    handle: ({ viewer, params, query }) => describe(viewer, params.id, query),
  }),
  endpoint({
    method: "PATCH",
    path: "/submissions/{id}",
    summary: "Edit, publish or withdraw your submission",
    body: changeSchema.strict(),
    answer: submissionAnswer,
    async handle({ viewer, params, body }) {
      await changeSubmission(viewer, params.id, body);
      return describe(viewer, params.id, { tag: [] });
    },
  }),
  endpoint({
    method: "DELETE",
    path: "/submissions/{id}",
    summary:
      "Delete your submission. It still counts towards your quota. A run that is under way is cancelled instead",
    query: z.object({
      repeats: flag.default(false).describe("Deletes its whole group of repeats."),
    }),
    answer: schemas.created,
    async handle({ viewer, params: { id }, query }) {
      const run = await readUnsubmitted(viewer, id);
      if (run) await (run.state === "running" ? cancelRun : discardRun)(viewer, id);
      else await deleteSubmission(viewer, id, query);
      return { id };
    },
  }),
  endpoint({
    method: "GET",
    path: "/submissions/{id}/cells.csv",
    summary: "Every cell of a submission, with its verdict",
    query: z.object({ version: versionParam }),
    file: "text/csv",
    handle: async ({ viewer, params: { id }, query }) =>
      fileResponse(await cellsCsv(viewer, id, query.version), "text/csv", `cells-${id}.csv`),
  }),
  endpoint({
    method: "GET",
    path: "/submissions/{id}/files.zip",
    summary: "The files that you uploaded for your submission",
    file: "application/zip",
    handle: async ({ viewer, params: { id } }) =>
      fileResponse(await downloadOwnFiles(viewer, id), "application/zip", `files-${id}.zip`),
  }),
  endpoint({
    method: "GET",
    path: "/submissions/{id}/badge.svg",
    summary: "A badge with a submission's value F1 and rank",
    file: "image/svg+xml",
    async handle({ viewer, params }) {
      const { standings, mean, slice, status } = await readSubmission(viewer, params.id, {
        tag: [],
      });
      const summary = mean && summaryOf(standings.benchmark, mean, slice);
      const stands =
        mean &&
        standings.current.flatMap(repeatsOf).some(({ scoringId }) => scoringId === mean.scoringId);
      const ranked = stands ? standings.ranking(slice).placeOf(mean) : undefined;
      const of = mean?.repeats ? ` (mean of ${mean.repeats.length})` : "";
      const score = summary
        ? `F1 ${summary.exact ? "" : "≥ "}${percent(summary.valueF1)}${of}`
        : status;
      return fileResponse(
        badgeSvg(
          standings.benchmark.name,
          ranked ? `${score} · #${ranked.rank} of ${ranked.of}` : score,
        ),
        "image/svg+xml",
      );
    },
  }),
];
