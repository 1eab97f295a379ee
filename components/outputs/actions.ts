"use server";

import { act } from "@/components/ui/act";
import { isUserError, UserError } from "@/lib/errors";
import { toStorable } from "@/lib/formats/parsing/text";
import { startNow } from "@/lib/jobs/queue";
import { removeOutputs } from "@/lib/submissions/outputs";
import { changeSubmission } from "@/lib/submissions/change";
import { createSubmission } from "@/lib/submissions/create";

/** Sending it again is safe, since an upload becomes one submission at most. */
export async function addSystems(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    for (const [at, upload] of form.getAll("upload").entries()) {
      const system = form.getAll("system")[at];
      const details = {
        system,
        pagePrice: form.getAll("pagePrice")[at],
        keepEarlier: form.getAll("keepEarlier")[at],
      };
      const { jobId } = await createSubmission(viewer, toStorable(String(upload)), details).catch(
        (error: unknown) => {
          throw isUserError(error)
            ? new UserError(error.code, `${system}: ${error.message}`)
            : error;
        },
      );
      startNow(jobId);
    }
    return { redirect: `/benchmarks/${key("slug")}` };
  });
}

export async function setPrice(form: FormData) {
  return act(form, ({ viewer, fields: { pagePrice }, key }) =>
    changeSubmission(viewer, key("id"), { pagePrice }, key("stamp")),
  );
}

export async function removeSystem(form: FormData) {
  return act(form, ({ viewer, key }) => removeOutputs(viewer, key("slug"), key("id")));
}
