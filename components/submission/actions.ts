"use server";

import { UPLOAD_EXPIRED } from "@/components/submit/messages";
import { action } from "@/components/ui/act";
import { isUserError, UserError } from "@/lib/errors";
import { awaitJob } from "@/lib/jobs/queue";
import { changeSubmission, deleteSubmission } from "@/lib/submissions/change";
import { createSubmission } from "@/lib/submissions/create";
import { moderateSubmission } from "@/lib/submissions/moderate";

const QUICK_SECONDS = 4;

/**
 * Scores an upload. A quick result is there when this returns; for a slow one the submission's page
 * shows progress.
 */
export const submitRun = action(async ({ viewer, fields, key }) => {
  const { id, jobId, isEarlier } = await createSubmission(viewer, key("upload"), fields).catch(
    (error: unknown) => {
      const isGone = isUserError(error) && error.code === "not_found";
      throw isGone ? new UserError("not_found", UPLOAD_EXPIRED) : error;
    },
  );
  await awaitJob(jobId, { seconds: QUICK_SECONDS });
  return { redirect: `/submissions/${id}${isEarlier ? "?again=1" : ""}` };
});

export const setPublished = action(({ viewer, fields: { published }, key }) =>
  changeSubmission(viewer, key("id"), { published }),
);

export const editRun = action(async ({ viewer, fields, key }) => {
  await changeSubmission(viewer, key("id"), { sharesAnswers: false, ...fields }, key("stamp"));
  return { message: "Saved." };
});

export const deleteRun = action(async ({ viewer, key, form }) => {
  await deleteSubmission(viewer, key("id"), { repeats: form.has("repeats") });
  return { redirect: "/account?done=deleted" };
});

export const moderateRun = action(({ viewer, fields, key }) =>
  moderateSubmission(viewer, key("id"), fields, key("stamp")),
);
