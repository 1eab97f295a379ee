import { useEffect, useEffectEvent, useState } from "react";
import { AnswerPlace } from "@/components/submit/answer-place";
import { CheckReport } from "@/components/submit/check-report";
import { Sending } from "@/components/submit/sending";
import { UploadFailure } from "@/components/submit/upload-failure";
import { useUpload, type Checked, type Largest } from "@/components/submit/use-upload";
import { Checkbox, Field } from "@/components/ui/field";
import { count, plural } from "@/lib/display";
import { systemKeyOf } from "@/lib/formats/names/system-names";
import type { SystemFiles } from "./group-by-system";

interface Props extends SystemFiles {
  slug: string;
  largest: Largest;
  present: string[];
  onRemove(): void;
}

/**
 * One system's files, checked as soon as they are dropped. Its fields belong to the form around it.
 */
export function NewSystem({ slug, largest, present, name, files, onRemove }: Props) {
  const { state, picks, send } = useUpload<Checked>(`/api/v1/benchmarks/${slug}/uploads`, largest);
  const start = useEffectEvent(() => send(files));
  useEffect(() => start(), []);
  const [typed, setTyped] = useState(name);
  const [keepsEarlier, setKeepsEarlier] = useState(true);
  const isKnown = present.some((each) => systemKeyOf(each) === systemKeyOf(typed));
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
          value={typed}
          onChange={({ target }: { target: { value: string } }) => setTyped(target.value)}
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
      <input type="hidden" name="keepEarlier" value={String(keepsEarlier)} />
      {isKnown && (
        <p className="aside">
          {typed} is here already. It keeps its price unless you give another.
        </p>
      )}
      {isKnown && checked && checked.matched < checked.documents && (
        <Checkbox
          label="Keep its earlier answers to the documents that these files leave out"
          checked={keepsEarlier}
          onChange={({ target }) => setKeepsEarlier(target.checked)}
        />
      )}
      {state && "sent" in state && <Sending {...state} />}
      {state && "error" in state && <UploadFailure error={state.error} onRetry={() => send()} />}
      <AnswerPlace
        check={checked?.check}
        error={state && "error" in state ? state.error : undefined}
        picks={picks}
        onPick={(chosen) => send(files, chosen)}
      />
      {checked && (
        <details>
          <summary className={isClean ? "text-good" : "font-medium text-warn"}>
            Answers for {count(checked.check.answered)} of {plural(checked.documents, "document")}
            {checked.problems.length > 0 && `, and ${plural(checked.problems.length, "problem")}`}
          </summary>
          <div className="mt-2">
            <CheckReport checked={checked} />
          </div>
        </details>
      )}
    </li>
  );
}
