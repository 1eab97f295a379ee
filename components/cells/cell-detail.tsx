import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { VerdictLabel } from "@/components/ui/verdict";
import type { CellRow, ValueView } from "@/lib/leaderboard/cells/types";
import { reportGold } from "./actions";

// Longer values may be clipped in the table.
const LONG = 36;
const MAX_PAGES = 12;

function Pages({ value, onPage }: { value: ValueView; onPage(page: number): void }) {
  return [...new Set(value.places.map(({ page }) => page))].slice(0, MAX_PAGES).map((page) => (
    <button key={page} type="button" className="link mr-1.5 min-h-6" onClick={() => onPage(page)}>
      page {page}
    </button>
  ));
}

const Whole = ({ value }: { value: ValueView | null }) =>
  value && value.text.length > LONG && <code className="block">{value.text}</code>;

interface Props {
  row: CellRow;
  systems: string[];
  onPage(page: number): void;
  /** Present if the viewer may report a fault in this gold. */
  report?: { slug: string; document: string };
}

/** Why the chosen cell has its verdict, and why its citation is or is not a hit. */
export function CellDetail({ row: { path, gold, answers }, systems, onPage, report }: Props) {
  return (
    <div className="space-y-1 text-xs wrap-anywhere">
      <h2 className="font-mono text-xs">{path}</h2>
      {gold && (
        <p>
          <b>Gold</b> ({gold.established}).{" "}
          {gold.places.length ? (
            <Pages value={gold} onPage={onPage} />
          ) : (
            "It has no evidence, so there is no place to show. "
          )}
          {gold.alternates.length > 0 && `Also accepted: ${gold.alternates.join(", ")}.`}
          <Whole value={gold} />
        </p>
      )}
      {answers.map(
        ({ verdict, predicted, reason, grounding }, run) =>
          verdict && (
            <p key={run}>
              <b>{systems[run]}</b> <VerdictLabel verdict={verdict} />{" "}
              {predicted && predicted.path !== path && (
                <>
                  at <code>{predicted.path}</code>
                </>
              )}{" "}
              {reason} {grounding?.reason}{" "}
              {typeof grounding?.iou === "number" && (
                <b>IoU {(Math.floor(100 * grounding.iou + 1e-6) / 100).toFixed(2)}.</b>
              )}{" "}
              {predicted && <Pages value={predicted} onPage={onPage} />}
              <Whole value={predicted} />
            </p>
          ),
      )}
      {gold && report && (
        <details key={path}>
          <summary className="link py-1">Report a fault in this gold</summary>
          <ActionForm action={reportGold} fields={{ ...report, path }} submit="Report" small>
            <Field
              label="What is wrong, and what should it be?"
              name="note"
              required
              maxLength={1000}
            />
          </ActionForm>
        </details>
      )}
    </div>
  );
}
