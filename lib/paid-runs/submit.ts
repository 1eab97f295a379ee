// A run's answers become a submission by the way that any upload takes.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { listPath, withScratch } from "../formats/disk/files";
import { stringifyJson } from "../json/value";
import { startNow } from "../jobs/queue";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { createSubmission } from "../submissions/create";
import { discardUpload, receiveUpload } from "../submissions/receive";
import type { RunRow } from "./quote";
import { lineFormat, setupFormat } from "./setup";

const LINES_AT_ONCE = 20;

async function* linesOf(runId: string, extractor: string): AsyncIterable<string> {
  for (let after = ""; ;) {
    const rows = await db().paidAnswer.findMany({
      where: { runId, document: { gt: after }, line: { not: null } },
      orderBy: { document: "asc" },
      take: LINES_AT_ONCE,
    });
    if (!rows.length) return;
    for (const { document: id, line } of rows)
      yield `${stringifyJson({ id, extractor, ...lineFormat.unpack(line!) })}\n`;
    after = rows.at(-1)!.document;
  }
}

/** `shortfall` says why documents were left. Such a run is not published unasked. */
export async function submitRun(
  viewer: Viewer,
  run: RunRow & { benchmark: Benchmark },
  shortfall: string | null,
): Promise<void> {
  const { extractor, system, category, label, team, publish } = setupFormat.unpack(run.setup);
  const upload = await withScratch(async (scratch) => {
    const path = join(scratch, "answers.jsonl");
    await pipeline(linesOf(run.id, extractor), createWriteStream(path));
    return receiveUpload(viewer, run.benchmark.slug, await listPath(path), {
      readFor: { id: run.versionId },
    });
  });
  const { done, total } = await db().paidRun.findUniqueOrThrow({
    where: { id: run.id },
    select: { done: true, total: true },
  });
  // In its system's history, the run that finishes it must not pass for an improvement.
  const stated = label || (done < total ? `stopped at ${done} of ${total}` : undefined);
  const details = { system, category, label: stated, team, publish: publish && !shortfall };
  const { jobId } = await createSubmission(viewer, upload.id, details, `run ${run.id}`, {
    id: run.id,
    async also(tx) {
      const { count } = await tx.paidRun.updateMany({
        where: { id: run.id, orderId: run.orderId, state: run.state },
        data: { state: "done", submissionId: run.id, note: shortfall },
      });
      if (!count) throw new UserError("conflict", "This run has changed. Look at it again.");
    },
  }).finally(() => discardUpload(upload.id));
  startNow(jobId);
}
