import { importJob } from "../benchmarks/import-job";
import { installJob } from "../install/install-job";
import { outputsJob } from "../install/outputs/job";
import { starterJob } from "../install/starter";
import { workOnJobs } from "../jobs/worker";
import { documentsJob } from "../own-benchmarks/bring-files";
import { truthJob } from "../own-benchmarks/truth/job";
import { agreementJob } from "../review/agreement";
import { PART } from "../submissions/parts";
import { scoreJob, scorePartJob } from "../submissions/score-job";
import { sweep, SWEEP_MS } from "./sweep";

const HANDLERS = {
  score: scoreJob,
  [PART]: scorePartJob,
  import: importJob,
  install: installJob,
  outputs: outputsJob,
  starter: starterJob,
  agreement: agreementJob,
  documents: documentsJob,
  truth: truthJob,
};

/** Works on every feature's jobs until the returned function is called. */
export function startWorker({ polls = true } = {}): () => Promise<void> {
  const chores = polls ? [{ run: sweep, everyMs: SWEEP_MS }] : [];
  return workOnJobs(HANDLERS, { polls, chores });
}
