import { ChevronDown, ChevronUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./file-controls";

interface Props {
  path: string;
  /** Where it stands, in words. */
  title: string | undefined;
  isLoading: boolean;
  /** Absent where the ground truth stands alone. */
  onStep?(step: "next" | "previous"): void;
  onClose(): void;
  /** The field in which it is corrected. */
  editor: ReactNode;
  /** What else can be done about the cell. */
  actions: ReactNode;
  children: ReactNode;
}

/**
 * It keeps to the foot of the screen, so it is in sight beside the tables and the document alike.
 */
export function ChosenCell({
  path,
  title,
  isLoading,
  onStep,
  onClose,
  editor,
  actions,
  children,
}: Props) {
  return (
    <div
      data-panel
      className="card sticky bottom-2 z-30 order-last flex max-h-[min(19rem,38dvh)] min-h-36 flex-col gap-1 border-edge/60 p-3 text-[13px] shadow-float sm:p-3.5"
    >
      <div className="absolute top-2.5 right-3 flex gap-1">
        {onStep && (
          <>
            <IconButton
              icon={ChevronUp}
              aria-label="Previous fault"
              title="Previous fault (K)"
              onClick={() => onStep("previous")}
            />
            <IconButton
              icon={ChevronDown}
              aria-label="Following fault"
              title="Next fault (J)"
              onClick={() => onStep("next")}
            />
          </>
        )}
        <IconButton icon={X} aria-label="Close the cell" onClick={onClose} />
      </div>
      <h2 title={path} className="mr-28 h-6 shrink-0 truncate text-[13px]">
        {title} <code className="aside">{path}</code>
      </h2>
      <div tabIndex={0} className="-m-1 space-y-2 overflow-y-auto p-1 wrap-anywhere">
        {editor}
        <div role="status" aria-label="The chosen cell" aria-busy={isLoading} className="space-y-2">
          <span className="sr-only">{path}</span>
          {children}
        </div>
        {actions}
      </div>
    </div>
  );
}
