"use server";

import { action } from "@/components/ui/act";
import { isUserError, UserError } from "@/lib/errors";
import { toStorable } from "@/lib/formats/parsing/text";
import { startNow } from "@/lib/jobs/queue";
import { removeOutputs } from "@/lib/submissions/outputs";
import { changeSubmission } from "@/lib/submissions/change";
import { createSubmission } from "@/lib/submissions/create";

/** Sending it again is safe, since an upload becomes one submission at most. */
export const addSystems = action(async ({ viewer, key, form }) => {
  for (const [at, upload] of form.getAll("upload").entries()) {
    const system = form.getAll("system")[at];
    const details = {
      system,
      pagePrice: form.getAll("pagePrice")[at],
      keepEarlier: form.getAll("keepEarlier")[at],
    };
    const { jobId } = await createSubmission(viewer, toStorable(String(upload)), details).catch(
      (error: unknown) => {
        throw isUserError(error) ? new UserError(error.code, `${system}: ${error.message}`) : error;
      },
    );
    startNow(jobId);
  }
  return { redirect: `/benchmarks/${key("slug")}` };
});

export const setPrice = action(({ viewer, fields: { pagePrice }, key }) =>
  changeSubmission(viewer, key("id"), { pagePrice }, key("stamp")),
);

export const removeSystem = action(({ viewer, key }) =>
  removeOutputs(viewer, key("slug"), key("id")),
);
