"use client";

import { useState } from "react";
import { submitRun } from "@/components/submission/actions";
import { DetailsFields, type Details } from "@/components/submission/details-fields";
import { OwnerChoice } from "@/components/team/owner-choice";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import type { SubmitChoices } from "@/lib/submissions/teams/choices";
import { AnswerPlace } from "./answer-place";
import { CheckReport } from "./check-report";
import { ChosenFiles } from "./chosen-files";
import { CostWarning } from "./cost-warning";
import { DropZone } from "./drop-zone";
import { withAdded } from "./dropped-files";
import { UPLOAD_EXPIRED } from "./messages";
import { Sending } from "./sending";
import { UploadFailure } from "./upload-failure";
import { useUpload, type Checked, type Largest } from "./use-upload";

/**
 * Files are uploaded and checked as soon as they are chosen, so every problem is seen before
 * anything is scored.
 */
export function SubmitForm({
  slug,
  largest,
  minCostCoverage,
  details,
  choices,
}: {
  slug: string;
  largest: Largest;
  minCostCoverage: number;
  /** What the form starts with. */
  details?: Details;
  choices?: SubmitChoices;
}) {
  const { files, picks, state, send, whenChecked } = useUpload<Checked>(
    `/api/v1/benchmarks/${slug}/uploads`,
    largest,
  );
  const [totalCost, setTotalCost] = useState("");
  const shown = state && "checked" in state ? state.checked : undefined;
  const error = state && "error" in state ? state.error : undefined;

  async function score(form: FormData): Promise<ActionResult> {
    if (!files.length) return { error: "Choose prediction files first." };
    const checked = await whenChecked();
    if (!checked) return { error: "The files have not been checked. The message above says why." };
    if (!shown && checked.problems.some(({ warning }) => warning))
      return { error: "Read the warning above, then press the button again to score it as it is." };
    form.set("upload", checked.id);
    const result = await submitRun(form);
    if (result.error === UPLOAD_EXPIRED) send();
    return result;
  }

  return (
    <div className="space-y-4">
      <DropZone onPick={(added) => added.length > 0 && send(withAdded(files, added))} />
      {files.length > 0 && <ChosenFiles files={files} onChange={send} />}
      {state && "sent" in state && <Sending {...state} />}
      {error && <UploadFailure error={error} onRetry={() => send()} />}
      <AnswerPlace
        check={shown?.check}
        error={error}
        picks={picks}
        onPick={(chosen) => send(files, chosen)}
      >
        {shown && <CheckReport checked={shown} />}
      </AnswerPlace>
      <ActionForm action={score} submit="Score it" primary>
        {shown && shown.check.withCost / shown.matched < minCostCoverage && (
          <CostWarning
            withCost={shown.check.withCost}
            isEstimated={
              (shown.check.withCost + (shown.check.withEstimate ?? 0)) / shown.matched >=
              minCostCoverage
            }
            matched={shown.matched}
            total={totalCost}
            onTotal={setTotalCost}
          />
        )}
        {choices && <OwnerChoice {...choices} />}
        <DetailsFields asksCost={false} values={details} />
        <p className="text-xs text-soft">The result stays private until you press Publish.</p>
      </ActionForm>
    </div>
  );
}
