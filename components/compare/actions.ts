"use server";

import { action } from "@/components/ui/act";
import { combineRuns } from "@/lib/advice/combinations/make";
import { awaitJob } from "@/lib/jobs/queue";

const QUICK_SECONDS = 4;

export const combine = action(async ({ viewer, key }) => {
  const { id, jobId } = await combineRuns(viewer, key("ids").split(","));
  if (jobId) await awaitJob(jobId, { seconds: QUICK_SECONDS });
  return { redirect: `/submissions/${id}` };
});
