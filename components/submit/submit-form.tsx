"use client";

import { useState } from "react";
import { submitRun } from "@/components/submission/actions";
import { DetailsFields, type Details } from "@/components/submission/details-fields";
import { OwnerChoice } from "@/components/team/owner-choice";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import type { SubmitChoices } from "@/lib/submissions/teams/choices";
import { AnswerPlace } from "./answer-place";
import { CheckReport } from "./check-report";
import { CostWarning } from "./cost-warning";
import { UPLOAD_EXPIRED } from "./messages";
import { UploadFiles } from "./upload-status";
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
  const upload = useUpload<Checked>(`/api/v1/benchmarks/${slug}/uploads`, largest);
  const { files, checked: shown, send, whenChecked } = upload;
  const [totalCost, setTotalCost] = useState("");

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
      <UploadFiles title="Drop prediction files, a folder or a zip here" upload={upload} />
      <AnswerPlace upload={upload}>{shown && <CheckReport checked={shown} />}</AnswerPlace>
      <ActionForm action={score} submit="Score it" primary>
        {shown && (
          <CostWarning
            checked={shown}
            least={minCostCoverage}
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
