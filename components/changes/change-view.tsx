import { redirect } from "next/navigation";
import { withoutFlags } from "@/components/reading/without-flags";
import { ActionForm } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import type { Viewer } from "@/lib/accounts/viewer";
import { readChange, type ShownChange } from "@/lib/changes/read";
import type { Kind } from "@/lib/changes/types";
import { isUserError } from "@/lib/errors";
import { accept, discard, planAgain } from "./actions";
import { AcceptFiles, BenchmarkName } from "./files-forms";
import { ReadingPicks } from "./files-report";
import { destinationOf, originOf } from "./places";
import { Plan } from "./plan";

const VERBS: Partial<Record<Kind, string>> = {
  import: "Import it",
  removal: "Remove for good",
  sorting: "Set their kind",
  table: "Replace the reported figures",
  listing: "Publish the copy",
};

/** The change that a page's address names, unless it has been discarded since. */
export async function changeIn(viewer: Viewer, id: string): Promise<ShownChange | undefined> {
  if (!id) return undefined;
  return readChange(viewer, id).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    return undefined;
  });
}

interface Props {
  change: ShownChange;
  /** The document in view, to come back to. */
  document?: string;
  /** Where to go once it has been applied, if not where its kind leads. */
  next?: string;
  /** It is shown on the page that it came from. */
  isBeside?: boolean;
}

/** A change as it now stands: being planned, waiting to be accepted, being applied, or failed. */
export function ChangeView({ change, document, next, isBeside }: Props) {
  const { id, kind, status, error, preview, stamp, progress, replanned, automatic } = change;
  if (status === "applied") redirect(next ?? destinationOf(change, document));
  const discardAs = (label: string) => (
    <ActionForm
      action={discard}
      fields={{ id, next: isBeside ? "" : originOf(change) }}
      submit={label}
    />
  );

  if (status === "failed")
    return (
      <div className="space-y-3">
        <Notice tone="bad">
          <p className="whitespace-pre-line">{withoutFlags(error)}</p>
          <p className="text-soft">Nothing has been changed.</p>
        </Notice>
        {!automatic && <ReadingPicks change={change} />}
        <div className="flex flex-wrap items-start gap-2">
          {!isBeside && !automatic && (
            <ActionForm action={planAgain} fields={{ id }} submit="Try again" />
          )}
          {discardAs(automatic ? "Dismiss" : "Discard")}
        </div>
      </div>
    );
  if (status !== "planned" || !preview)
    return (
      <div className="space-y-3">
        <LiveProgress {...(progress ?? { step: "Waiting for its turn" })} />
        {status === "planning" && discardAs("Cancel")}
      </div>
    );

  const fields = { id, shown: stamp! };
  const isWorthIt = preview.effects.length > 0 || kind === "import";
  return (
    <div className="space-y-3">
      {replanned && (
        <Notice tone="warn">
          The benchmark changed before this was applied, so it has been planned again. Please look
          at what it does now.
        </Notice>
      )}
      <Plan change={change} preview={preview} />
      {kind === "documents" && !change.benchmark && <BenchmarkName />}
      <div className="flex flex-wrap items-start gap-2">
        {isWorthIt && kind === "documents" && (
          <AcceptFiles fields={fields} isNew={!change.benchmark} />
        )}
        {isWorthIt && kind !== "documents" && (
          <ActionForm
            primary
            action={accept}
            fields={fields}
            submit={VERBS[kind] ?? "Save as a new version"}
          />
        )}
        {discardAs("Discard")}
      </div>
    </div>
  );
}
