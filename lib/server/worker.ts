import { TRIAL, trialJob } from "../advice/combinations/trial";
import { changeJob, FOLLOW_RUNS_MS, followRuns } from "../changes/job";
import { checkJob } from "../install/check/job";
import { LOOK_FOR_DUE_MS, queueDueChecks } from "../install/check/schedule";
import { installJob } from "../install/install-job";
import { outputsJob } from "../install/outputs/job";
import { starterJob } from "../install/starter";
import { workOnJobs } from "../jobs/worker";
import { orderJob } from "../paid-runs/job";
import { ORDER_JOB } from "../paid-runs/start";
import { PART } from "../submissions/parts";
import { scoreJob, scorePartJob } from "../submissions/score-job";
import { sweep, SWEEP_MS } from "./sweep";

const HANDLERS = {
  score: scoreJob,
  [PART]: scorePartJob,
  [ORDER_JOB]: orderJob,
  change: changeJob,
  install: installJob,
  check: checkJob,
  outputs: outputsJob,
  starter: starterJob,
  [TRIAL]: trialJob,
};

const CHORES = [
  { run: sweep, everyMs: SWEEP_MS },
  { run: followRuns, everyMs: FOLLOW_RUNS_MS },
  { run: queueDueChecks, everyMs: LOOK_FOR_DUE_MS },
];

/** Works on every feature's jobs until the returned function is called. */
export function startWorker({ polls = true } = {}): () => Promise<void> {
  const chores = polls ? CHORES : [];
  return workOnJobs(HANDLERS, { polls, chores });
}
