import { useEffect, useEffectEvent } from "react";
import { WhichPlace } from "@/components/submit/answer-place";
import { CheckReport } from "@/components/submit/check-report";
import { Sending } from "@/components/submit/sending";
import { UploadFailure } from "@/components/submit/upload-failure";
import { useUpload, type Checked, type Largest } from "@/components/submit/use-upload";
import { Field } from "@/components/ui/field";
import { count, plural } from "@/lib/display";
import type { SystemFiles } from "./group-by-system";

interface Props extends SystemFiles {
  slug: string;
  largest: Largest;
  onRemove(): void;
}

/**
 * One system's files, checked as soon as they are dropped. Its fields belong to the form around it.
 */
export function NewSystem({ slug, largest, name, files, onRemove }: Props) {
  const { state, send } = useUpload<Checked>(`/api/v1/benchmarks/${slug}/uploads`, largest);
  const start = useEffectEvent(() => send(files));
  useEffect(() => start(), []);
  const checked = state && "checked" in state ? state.checked : undefined;
  const isClean =
    !!checked && !checked.problems.length && checked.check.answered === checked.documents;
  return (
    <li className="space-y-3 py-4 first:pt-0">
      <div className="flex flex-wrap items-end gap-3">
        <Field
          label="System name"
          name="system"
          required
          maxLength={100}
          defaultValue={name}
          className="w-56"
        />
        <Field
          label="Dollars a page (optional)"
          name="pagePrice"
          type="number"
          min={0}
          step="any"
          className="w-44"
        />
        <button
          type="button"
          className="button"
          aria-label={`Leave out ${name}`}
          onClick={onRemove}
        >
          Leave out
        </button>
      </div>
      <input type="hidden" name="upload" value={checked?.id ?? ""} />
      {state && "sent" in state && <Sending {...state} />}
      {state && "error" in state && <UploadFailure error={state.error} onRetry={() => send()} />}
      {checked && (
        <>
          <WhichPlace
            places={checked.check.ambiguousPlaces}
            onChoose={(path) => send(files, path)}
          />
          <details>
            <summary className={isClean ? "text-good" : "font-medium text-warn"}>
              Answers for {count(checked.check.answered)} of {plural(checked.documents, "document")}
              {checked.problems.length > 0 && `, and ${plural(checked.problems.length, "problem")}`}
            </summary>
            <div className="mt-2">
              <CheckReport checked={checked} />
            </div>
          </details>
        </>
      )}
    </li>
  );
}
