import { ActionForm, type Action } from "@/components/ui/action-form";

interface Props {
  slug: string;
  /** Scores or ground truth could change, so a plan is shown first. */
  isAtStake: boolean;
  action: Action;
  onUndo(): void;
}

/** It stays in view, however long the table is. */
export function SaveBar({ slug, isAtStake, action, onUndo }: Props) {
  return (
    <div className="card sticky bottom-3 z-20 flex flex-wrap items-start gap-2 py-3 shadow-float sm:py-3">
      <p className="grow self-center font-medium max-sm:sr-only">Your changes are not saved yet.</p>
      <button type="button" className="button" onClick={onUndo}>
        Undo
      </button>
      <ActionForm
        primary
        action={action}
        fields={{ slug }}
        submit={isAtStake ? "Show what would change" : "Save the fields"}
      />
    </div>
  );
}
