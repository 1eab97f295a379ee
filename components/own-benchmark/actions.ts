"use server";

import { SESSION_ENDED } from "@/components/submit/messages";
import { act } from "@/components/ui/act";
import { isUserError, UserError } from "@/lib/errors";
import { requireJson } from "@/lib/formats/json-text";
import { toStorable } from "@/lib/formats/text";
import { startNow } from "@/lib/jobs/queue";
import { removeOutputs } from "@/lib/own-benchmarks/outputs";
import { removeDocument } from "@/lib/own-benchmarks/remove-document";
import { saveRules } from "@/lib/own-benchmarks/rules/change-rules";
import { previewRules, type RulesPreview } from "@/lib/own-benchmarks/rules/preview-rules";
import { answerQuestions, updateTruth } from "@/lib/own-benchmarks/truth/answer";
import { saveValues } from "@/lib/own-benchmarks/truth/values";
import { changeSubmission } from "@/lib/submissions/change";
import { createSubmission } from "@/lib/submissions/create";

const sent = (form: FormData) => requireJson(String(form.get("json")), "The request");

/** Sending it again is safe, since an upload becomes one submission at most. */
export async function addSystems(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    if (!viewer.account) return { error: SESSION_ENDED };
    for (const [at, upload] of form.getAll("upload").entries()) {
      const system = form.getAll("system")[at];
      const details = { system, pagePrice: form.getAll("pagePrice")[at] };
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

export async function dropDocument(form: FormData) {
  return act(form, ({ viewer, key }) => removeDocument(viewer, key("slug"), key("document")));
}

export async function draftTruth(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await updateTruth(viewer, key("slug"), { drafts: true });
    return { redirect: `/benchmarks/${key("slug")}/truth` };
  });
}

export async function updateScores(form: FormData) {
  return act(form, ({ viewer, key }) => updateTruth(viewer, key("slug")));
}

export async function answerQuestion(form: FormData) {
  return act(form, ({ viewer, key }) => answerQuestions(viewer, key("slug"), sent(form)));
}

export async function correctValues(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await saveValues(viewer, key("slug"), sent(form));
    return { message: "Saved. The systems are being scored again." };
  });
}

export async function tryRules(form: FormData) {
  let preview: RulesPreview | undefined;
  const { error } = await act(form, async ({ viewer, key }) => {
    preview = await previewRules(viewer, key("slug"), sent(form));
  });
  return { error, preview };
}

export async function keepRules(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await saveRules(viewer, key("slug"), sent(form));
    return { redirect: `/benchmarks/${key("slug")}` };
  });
}
