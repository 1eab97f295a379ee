import { join } from "node:path";
import { OPERATOR } from "../accounts/viewer";
import { makeChange } from "../changes/make";
import { STARTER } from "../benchmarks/published/boards";
import { runTask } from "../benchmarks/run-task";
import { listPath, withScratch } from "../formats/disk/files";
import type { Handler } from "../jobs/handler";
import { enqueue } from "../jobs/queue";
import { db } from "../store/client";
import { readNote, writeNote } from "../store/notes";
import { createSubmission } from "../submissions/create";
import { receiveUpload } from "../submissions/receive";

const MADE = "starter made";

/**
 * Queues the starter benchmark unless it has been made before. Returns whether there is a job to
 * wait for.
 */
export async function queueStarter(): Promise<boolean> {
  if (await readNote(MADE)) return false;
  const job = await db().job.findUnique({ where: { id: STARTER } });
  if (!job || job.status === "failed")
    await db().$transaction((tx) => enqueue(tx, STARTER, "starter", {}));
  return true;
}

/**
 * Generates the starter benchmark, and sends each baseline's predictions down the path that any
 * upload takes.
 */
export const starterJob: Handler<object> = {
  run: (_, { step }) =>
    withScratch(async (scratch) => {
      const folder = join(scratch, "benchmark");
      await runTask(
        "generateBenchmark",
        { folder, seed: "1" },
        { onProgress: step("Generating the starter benchmark") },
      );
      const options = { name: "Starter", hidden: false, membersOnly: false, replace: false };
      await makeChange(
        OPERATOR,
        STARTER,
        { kind: "import", options, screened: false, note: "Generated from seed 1" },
        { files: await listPath(folder), step },
      );

      for (let index = 0; ; index++) {
        const out = join(scratch, `baseline-${index}.jsonl`);
        const baseline = await runTask(
          "runBaseline",
          { folder, index, out },
          { onProgress: step(`Running baseline ${index + 1}`) },
        );
        if (!baseline) break;
        const { id } = await receiveUpload(OPERATOR, STARTER, await listPath(out));
        const details = {
          system: baseline.title,
          category: "Baseline",
          notes: baseline.description,
          publish: true,
        };
        await createSubmission(OPERATOR, id, details, `baseline ${index}`);
      }
      await writeNote(MADE, "yes");
    }),
};
