import { useEffect, useEffectEvent, useState } from "react";
import { AnswerPlace } from "@/components/submit/answer-place";
import { CheckReport } from "@/components/submit/check-report";
import { useUpload, type Checked, type Largest } from "@/components/submit/use-upload";
import { AmountField, Checkbox, Field } from "@/components/ui/field";
import { count, plural } from "@/lib/display";
import { systemKeyOf } from "@/lib/formats/names/system-names";
import { UploadStatus } from "../submit/upload-status";
import type { SystemFiles } from "./group-by-system";

interface Props extends SystemFiles {
  slug: string;
  largest: Largest;
  present: string[];
  onRemove(): void;
}

/** Whether a price is needed, and what giving one would replace. */
function costNote({ withCost, withEstimate }: Checked["check"]): string {
  if (withCost)
    return `The files state the cost of ${plural(withCost, "document")}. A price here replaces that.`;
  return withEstimate
    ? "Its cost is estimated from its tokens, unless you give a price."
    : "The files state no cost. Give a price, so that the advice can weigh it.";
}

/**
 * One system's files, checked as soon as they are dropped. Its fields belong to the form around it.
 */
export function NewSystem({ slug, largest, present, name, files, onRemove }: Props) {
  const upload = useUpload<Checked>(`/api/v1/benchmarks/${slug}/uploads`, largest);
  const { checked } = upload;
  const start = useEffectEvent(() => upload.send(files));
  useEffect(() => start(), []);
  const [typed, setTyped] = useState(name);
  const [keepsEarlier, setKeepsEarlier] = useState(true);
  const isKnown = present.some((each) => systemKeyOf(each) === systemKeyOf(typed));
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
          onText={setTyped}
          className="w-56"
        />
        <AmountField
          label="Dollars a page (optional)"
          name="pagePrice"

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
      {checked && !isKnown && <p className="aside">{costNote(checked.check)}</p>}
      {isKnown && (
        <p className="aside">
          {typed} is here already. It keeps its price unless you give another.
        </p>
      )}
      {isKnown && checked && checked.matched < checked.documents && (
        <Checkbox
          label="Keep its earlier answers to the documents that these files leave out"
          checked={keepsEarlier}
          onTick={setKeepsEarlier}
        />
      )}
      <UploadStatus upload={upload} />
      <AnswerPlace upload={upload} />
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
