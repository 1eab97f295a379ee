import { SlidersHorizontal } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Checkbox } from "@/components/ui/field";
import { count, listed, plural } from "@/lib/display";
import type { Quoted } from "@/lib/paid-runs/quote";
import type { Payee, Row } from "./draft";
import { SystemSettings } from "./system-settings";
import { about, reasonText } from "./words";

interface Props {
  row: Row;
  payee: Payee;
  quote: Quoted | undefined;
  /** It has answers that were bought with other instructions or settings. */
  hasOtherRun: boolean;
  keyField: ReactNode;
  onChange(changes: Partial<Row>): void;
}

const leftOutOf = ({ leftOut }: Quoted) => leftOut.reduce((sum, each) => sum + each.documents, 0);

function coverageOf(quote: Quoted): string {
  const { waiting, answered, failed, isRunning } = quote;
  if (isRunning) return "Running now";
  if (answered || failed) {
    const rest = waiting ? `, ${count(waiting)} to send` : "";
    return `${count(answered)} answered${failed ? `, ${count(failed)} failed` : ""}${rest}`;
  }
  if (!waiting) return "Takes none of these files";
  const all = waiting + leftOutOf(quote);
  if (all > waiting) return `Takes ${count(waiting)} of ${count(all)} files`;
  return all > 1 ? `Takes all ${count(all)} files` : "Takes the file";
}

function costOf({ error, prices, waiting, likelyUsd, isRunning }: Quoted): string {
  if (error || isRunning || !waiting) return "";
  return prices ? about(likelyUsd ?? 0) : "price unknown";
}

function LeftOut({ quote }: { quote: Quoted }) {
  return quote.leftOut.map(({ text, documents, examples }, at) => {
    const others = documents - examples.length;
    const names = listed(others ? [...examples, `${count(others)} more`] : examples);
    return (
      <p key={at} className="text-xs text-warn wrap-anywhere">
        {plural(documents, "document")} will not be sent, since {reasonText(text)}: {names}.
      </p>
    );
  });
}

export function SystemRow({ row, payee, quote, hasOtherRun, keyField, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  const needsPrice = row.isTicked && !!quote && !quote.error && !quote.prices;
  if (needsPrice && !isOpen) setOpen(true);
  const [note, ...otherNotes] = quote?.notes ?? [];
  const facts = [payee.name, quote && !quote.error && coverageOf(quote)].filter(Boolean);
  return (
    <li className="flex flex-col gap-1.5 py-2.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <label className="flex min-w-0 flex-1 cursor-pointer items-center gap-3">
          <input
            type="checkbox"
            aria-label={row.system}
            className="shrink-0"
            checked={row.isTicked}
            disabled={quote?.isRunning && !row.isTicked}
            onChange={({ target }) => onChange({ isTicked: target.checked })}
          />
          <span className="min-w-0 wrap-anywhere">
            <b className="block">{row.system}</b>
            <span className="aside block">{facts.join(" · ")}</span>
          </span>
        </label>
        {keyField && (
          <div className="w-60 max-sm:order-last max-sm:w-full max-sm:pl-7">{keyField}</div>
        )}
        <span className="text-right tabular-nums sm:w-24">{quote && costOf(quote)}</span>
        <button
          type="button"
          aria-label={`Prices and settings of ${row.system}`}
          aria-expanded={isOpen}
          title="Prices and settings"
          className="rounded-md p-2 text-soft hover:bg-wash aria-expanded:bg-wash aria-expanded:text-ink"
          onClick={() => setOpen(!isOpen)}
        >
          <SlidersHorizontal aria-hidden className="size-4" />
        </button>
      </div>
      <div className="space-y-1.5 pl-7 empty:hidden">
        {quote?.error && <p className="text-xs text-bad">{quote.error}</p>}
        {row.isTicked && quote && <LeftOut quote={quote} />}
        {row.isTicked && note && !isOpen && (
          <p className="aside wrap-anywhere">
            {note.text}.{" "}
            {otherNotes.length > 0 && (
              <button type="button" className="link" onClick={() => setOpen(true)}>
                {plural(otherNotes.length, "more change")}
              </button>
            )}
          </p>
        )}
        {row.isTicked && hasOtherRun && (
          <p className="text-xs text-warn">
            Its instructions, settings, fields or documents have changed since its last run, so
            every document is sent again.
          </p>
        )}
        {row.isTicked && !!quote?.failed && (
          <div className="text-xs">
            <Checkbox
              label={`Send the ${plural(quote.failed, "document")} that failed again`}
              checked={!!row.retryFailed}
              onTick={(ticked) => onChange({ retryFailed: ticked })}
            />
          </div>
        )}
        {needsPrice && (
          <p className="text-xs text-warn">
            The price list lacks this model. Type both its prices, so that the cap can be kept.
          </p>
        )}
        {isOpen && <SystemSettings {...{ row, payee, quote, onChange }} />}
      </div>
    </li>
  );
}
