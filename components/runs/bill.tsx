import type { ReactNode } from "react";
import { count, dollars, listed, plural } from "@/lib/display";
import type { Quoted } from "@/lib/paid-runs/quote";
import { about, readPrices } from "./words";

const sumOf = (quotes: Quoted[], of: (quote: Quoted) => number | null) =>
  quotes.reduce((sum, quote) => sum + (of(quote) ?? 0), 0);

/** Room for a bill half as high again, and for the worst of one request, as a round sum. */
export function suggestedCap(quotes: Quoted[]): number {
  const worstUsd = Math.max(0, ...quotes.map((quote) => quote.worstUsd ?? 0));
  const usd = sumOf(quotes, (quote) => quote.spentUsd + 1.5 * (quote.likelyUsd ?? 0)) + worstUsd;
  return usd > 10 ? 5 * Math.ceil(usd / 5) : Math.max(1, Math.ceil(usd));
}

/** What one document of average length costs, with all these systems. */
export const trialUsd = (quotes: Quoted[]) =>
  sumOf(quotes, ({ likelyUsd, waiting }) => waiting && (likelyUsd ?? 0) / waiting);

export const waitingIn = (quotes: Quoted[]) => Math.max(0, ...quotes.map(({ waiting }) => waiting));

export function runLabel(quotes: Quoted[]): string {
  const waiting = waitingIn(quotes);
  if (!waiting) return "Score the answers";
  if (quotes.every((quote) => quote.failed === quote.waiting)) return `Retry ${count(waiting)}`;
  if (quotes.every(({ answered, failed }) => answered + failed > 0))
    return `Run the other ${count(waiting)}`;
  return waiting > 1 ? `Run all ${count(waiting)}` : "Run it";
}

interface Props {
  /** Of the ticked systems. */
  quotes: Quoted[];
  names: string[];
  /** Who pays each. */
  payers: string[];
  cap: string;
  onCap(cap: string): void;
  children: ReactNode;
}

export function Bill({ quotes, names, payers, cap, onCap, children }: Props) {
  const sending = quotes.filter(({ waiting }) => waiting);
  const likelyUsd = sumOf(quotes, (quote) => quote.likelyUsd);
  const spentUsd = sumOf(quotes, (quote) => quote.spentUsd);
  const pages = Math.max(0, ...quotes.map((quote) => quote.pages));
  const sources = quotes.map(({ prices }) => readPrices(prices).source);
  const whose = sources.includes("given") ? "your prices or the list’s" : "list prices";
  const isGoingOn = quotes.some(({ answered }) => answered > 1);
  const tooDear = quotes.flatMap(({ waiting, worstUsd }, at) =>
    waiting && Number(cap) > 0 && spentUsd + worstUsd! > Number(cap)
      ? `${names[at]} (${dollars(worstUsd)})`
      : [],
  );
  const recipients = [...new Set(sending.map(({ recipient }) => recipient))];
  return (
    <>
      <div role="status">
        <p className="aside">
          {plural(quotes.length, "system")} on {plural(waitingIn(quotes), "document")}
          {pages > 0 && `, ${plural(pages, "page")}`}
        </p>
        <p className="text-3xl font-bold tracking-tight">
          {sources.includes(undefined) ? "Price unknown" : about(likelyUsd)}
        </p>
        <p className="aside mt-1">
          Billed by each provider to {listed([...new Set(payers)], "or")}, at {whose}
          {isGoingOn && ", or going by the answers so far"}.
        </p>
      </div>
      <div className="space-y-1">
        <label className="flex flex-wrap items-center gap-2">
          Spend no more than
          <span className="relative">
            <span className="absolute top-2 left-2.5 text-soft">$</span>
            <input
              type="number"
              min={0}
              step="any"
              value={cap}
              onChange={({ target }) => onCap(target.value)}
              className="input w-24 pl-6"
            />
          </span>
        </label>
        {spentUsd > 0 && (
          <p className="aside">That includes what they have cost so far: {dollars(spentUsd)}.</p>
        )}
        {spentUsd === 0 && quotes.some(({ answered }) => answered) && (
          <p className="aside">The answers that are paid for already do not count towards it.</p>
        )}
        {tooDear.length > 0 && (
          <p className="text-xs text-warn">
            A document is sent only if the most that it can cost fits. For the longest, that is more
            than this cap with {listed(tooDear)}, so some or all may not be sent.
          </p>
        )}
        {Number(cap) > 0 && Number(cap) < spentUsd + likelyUsd && (
          <p className="text-xs text-warn">
            That is less than the likely bill, so the run may stop before the last document.
          </p>
        )}
      </div>
      {recipients.length > 0 && (
        <p className="text-soft wrap-anywhere">
          The documents will be sent to <b className="text-ink">{listed(recipients)}</b>, and to
          nobody else. Ground truth is never sent.
        </p>
      )}
      {children}
    </>
  );
}
