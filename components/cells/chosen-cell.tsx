import { ChevronDown, ChevronUp, X } from "lucide-react";
import type { CellRow } from "@/lib/leaderboard/cells/types";
import { CellDetail } from "./cell-detail";
import { IconButton } from "./file-controls";
import { ReportCell, type ReportPlace } from "./report-cell";

interface Props {
  row: CellRow | undefined;
  systems: string[];
  hasPage: boolean;
  /** Present if the viewer may report a fault. */
  report?: ReportPlace;
  onPage(page: number): void;
  onStep(step: number): void;
  onClose(): void;
}

/** It keeps to the foot of the screen, so it is in sight beside the list and the document alike. */
export function ChosenCell({ row, systems, hasPage, report, onPage, onStep, onClose }: Props) {
  return (
    <div
      className={`card z-30 p-3 text-[13px] sm:p-3.5 ${row ? "sticky bottom-2 order-last border-edge/60 shadow-float" : ""}`}
    >
      {row && (
        <div className="float-right ml-2 flex gap-1">
          <IconButton icon={ChevronUp} aria-label="Previous cell" onClick={() => onStep(-1)} />
          <IconButton icon={ChevronDown} aria-label="Next cell" onClick={() => onStep(1)} />
          <IconButton icon={X} aria-label="Close the cell" onClick={onClose} />
        </div>
      )}
      <div role="status" aria-label="The chosen cell" className="wrap-anywhere">
        {row ? (
          <>
            <h2 className="min-h-8 pt-1 font-mono text-[13px]">{row.path || "The whole answer"}</h2>
            <div tabIndex={0} className="clear-both max-h-[34dvh] space-y-2 overflow-y-auto">
              <CellDetail row={row} systems={systems} onPage={onPage} />
            </div>
          </>
        ) : (
          <p className="text-soft">
            Choose a cell{hasPage && ", or a box on the page,"} to see{" "}
            {systems.length ? "why it is right or wrong" : "where its value comes from"}. ↑ and ↓
            move between cells.
          </p>
        )}
      </div>
      {row && !row.group && report && <ReportCell row={row} place={report} />}
    </div>
  );
}
