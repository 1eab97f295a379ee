"use client";

import { useRouter } from "next/navigation";
import { useRef, useState, useTransition, type ReactNode } from "react";
import { callAction } from "@/components/ui/action-form";
import { Checkbox, Field, Select } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { SESSION_ENDED, SignInAgain } from "@/components/ui/session-ended";
import { plural } from "@/lib/display";
import type { Offer } from "@/lib/paid-runs/catalog";
import type { RunView } from "@/lib/paid-runs/read";
import { start } from "./actions";
import { Bill, runLabel, suggestedCap, trialUsd, waitingIn } from "./bill";
import {
  payeeOf,
  rowOfOffer,
  rowOfRun,
  setupOf,
  useDraft,
  withRows,
  type Draft,
  type Payee,
  type Row,
  type TypedKey,
} from "./draft";
import { KeyField, keyFieldId } from "./key-field";
import { ModelSearch } from "./model-search";
import { RunList } from "./run-list";
import { SystemRow } from "./system-row";
import { useQuotes } from "./use-quotes";
import { about } from "./words";

interface Props {
  title: string;
  /** Under which the tab keeps what was typed. */
  draftName: string;
  slugs: string[];
  payees: Payee[];
  featured: Offer[];
  runs: RunView[];
  /** Follows a system's name, on a board where the plain name may be another's. */
  suffix: string;
  /** Runs stay private until they are published. */
  isContest: boolean;
  /** Those that can be tried. None for several benchmarks. */
  documents: string[];
  /** What no system can be sent, in words. */
  unsendable: string;
  /** How many documents have instructions of the benchmark's own. */
  instructed: number;
  /** Stands beside the search. */
  aside?: ReactNode;
  trial?: ReactNode;
}

function firstDraft({ runs, featured, suffix, payees }: Props): Draft {
  const ofRuns = withRows([], runs.map(rowOfRun).reverse());
  const isNew = ({ extractor }: Offer) => !ofRuns.some((row) => row.extractor === extractor);
  const offered = featured.filter(isNew).map((offer) => rowOfOffer(offer, suffix));
  const rows = withRows(ofRuns, offered).filter((row) => payeeOf(payees, row));
  return { rows, instructions: runs[0]?.setup.instructions ?? "", trial: "", publish: false };
}

export function RunForm(props: Props) {
  const { slugs, payees, runs, documents, instructed } = props;
  const router = useRouter();
  const [stored, change] = useDraft(props.draftName, firstDraft(props));
  const draft = { ...stored, rows: stored.rows.filter((row) => payeeOf(payees, row)) };
  const { rows, instructions } = draft;
  const [keys, setKeys] = useState<Record<string, TypedKey>>({});
  /** The providers whose key has been typed since the last start. */
  const [retyped, setRetyped] = useState<string[]>([]);
  const [refusal, setRefusal] = useState<string>();
  /** Systems were ticked by their runs' buttons. */
  const [isGoingOn, setGoingOn] = useState(false);
  const [isSending, startSending] = useTransition();
  const top = useRef<HTMLDivElement>(null);
  const bill = useRef<HTMLElement>(null);

  const stamp = runs.map(({ id, orderId, state }) => id + orderId + state).join();
  const { quotes, error, isCurrent } = useQuotes(slugs, draft, stamp + documents.length);
  const payee = (row: Row) => payeeOf(payees, row)!;
  const ticked = rows.filter(({ isTicked }) => isTicked);
  const tickedQuotes = ticked.flatMap(({ key }) => quotes.get(key) ?? []);
  const cap = draft.cap ?? String(suggestedCap(tickedQuotes));
  const isTyped = ({ id }: Payee) => !!keys[id]?.key.trim();
  const isSites = (each: Payee) => each.hasSiteKey && each.savedEnding === null && !isTyped(each);

  function changeRow(key: string, changes: Partial<Row>) {
    change({ rows: rows.map((row) => (row.key === key ? { ...row, ...changes } : row)) });
  }

  /** Ticks a row, in place of the one of its name or first in the list. */
  function withTicked(all: Row[], row: Row): Row[] {
    const isSame = ({ system }: Row) => system === row.system;
    const next = { ...row, key: all.find(isSame)?.key ?? row.key, isTicked: true };
    if (all.some(isSame)) return all.map((each) => (isSame(each) ? next : each));
    const isTaken = all.some(({ key }) => key === row.key);
    return [isTaken ? { ...next, key: `${row.key} ${all.length}` } : next, ...all];
  }

  function add(offer: Omit<Offer, "isFeatured">) {
    const row = rows.find(({ extractor }) => extractor === offer.extractor);
    change({ rows: withTicked(rows, row ?? rowOfOffer(offer, props.suffix)) });
  }

  /** But for a trial that is still set up, it only fills the form in, so that the bill is seen. */
  function goOn(wanted: RunView[]) {
    const { setup, trial } = wanted[0]!;
    const isAlike = setup.instructions === instructions.trim();
    const isTicked = ticked.some(({ system }) => system === setup.system);
    if (trial !== null && isAlike && isTicked && isReady) return send(trial);
    const others = isAlike ? rows : rows.map((row) => ({ ...row, isTicked: false }));
    // With other instructions, a run would not go on but begin again.
    const added = wanted
      .filter((run) => run.setup.instructions === setup.instructions)
      .map((run) => ({ ...rowOfRun(run), retryFailed: !run.note || run.done === run.failed }));
    setGoingOn(true);
    change({
      rows: added.reduce(withTicked, others),
      instructions: setup.instructions,
      cap: undefined,
    });
    bill.current?.focus();
  }

  function send(trial: string | boolean) {
    const lacksKey = (each: Payee) =>
      !isTyped(each) && each.savedEnding === null && !each.hasSiteKey;
    const keyless = ticked.map(payee).find(lacksKey);
    if (keyless) {
      document.getElementById(keyFieldId(keyless))?.focus();
      return setRefusal(`Paste your ${keyless.name} key first.`);
    }
    if (!(Number(cap) > 0)) return setRefusal("Type the most that may be spent.");
    const systems = ticked.map((row) => ({ ...setupOf(row), ...keys[payee(row).id] }));
    const { publish } = draft;
    const order = {
      benchmarks: slugs,
      systems,
      instructions,
      maxCost: Number(cap),
      publish,
      trial,
    };
    startSending(async () => {
      const outcome = await callAction(start, { json: JSON.stringify(order) });
      setRefusal(outcome.error?.replace(/^systems\.\d+\.(\w+):/, "A system’s $1"));
      if (outcome.error) return;
      setGoingOn(false);
      setRetyped([]);
      const sent = trial ? {} : { isTicked: false, retryFailed: false };
      change({ rows: rows.map((row) => ({ ...row, ...sent, afresh: false })) });
      if (!trial) change({ cap: undefined });
      router.refresh();
      top.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    });
  }

  const isReady =
    isCurrent &&
    !error &&
    !isSending &&
    tickedQuotes.every(({ error, prices, isRunning }) => !error && prices && !isRunning);
  const mayTry = documents.length > 1 && waitingIn(tickedQuotes) > 1;
  const isUntried = mayTry && tickedQuotes.some(({ answered, failed }) => !answered && !failed);
  const hasAnswers = (row: Row) =>
    runs.some(({ setup, done, failed }) => setup.system === row.system && done > failed);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="min-w-0 space-y-4">
        <div ref={top} className="mb-0" />
        {runs.length > 0 && <RunList runs={runs} namesBenchmark={slugs.length > 1} onGoOn={goOn} />}
        {props.trial}
        <Section
          title={props.title}
          note={props.unsendable}
          aside={
            <div className="flex flex-wrap gap-2">
              <ModelSearch payees={payees} onPick={add} />
              {props.aside}
            </div>
          }
        >
          <ul aria-label="Systems to run" className="divide-y divide-rule border-t border-rule">
            {rows.map((row) => {
              const { id } = payee(row);
              const quote = quotes.get(row.key);
              const isFirstOfPayee = ticked.find((each) => payee(each).id === id) === row;
              const onKey = (typed: TypedKey) => {
                setKeys({ ...keys, [id]: typed });
                setRetyped([...retyped, id]);
                setRefusal(undefined);
              };
              const last = runs.find(({ setup }) => payeeOf(payees, setup)?.id === id);
              const isRefused = !!last?.isKeyRefused && !retyped.includes(id);
              return (
                <SystemRow
                  key={row.key}
                  {...{ row, quote }}
                  payee={payee(row)}
                  hasOtherRun={isCurrent && !row.afresh && quote?.answered === 0 && hasAnswers(row)}
                  keyField={
                    isFirstOfPayee && (
                      <KeyField
                        payee={payee(row)}
                        typed={keys[id]}
                        isRefused={isRefused}
                        onChange={onKey}
                      />
                    )
                  }
                  onChange={(changes) => changeRow(row.key, changes)}
                />
              );
            })}
          </ul>
          <Fold title={`Instructions for every system${instructions.trim() && " (given)"}`}>
            <Field
              multiline
              rows={4}
              label="Instructions"
              hint={
                instructed
                  ? `The benchmark’s own instructions follow these, for ${plural(instructed, "document")}.`
                  : "They are sent with every document, and shown on the receipt."
              }
              placeholder="Write dates as YYYY-MM-DD. Leave out the rows that are crossed out."
              value={instructions}
              onText={(text) => change({ instructions: text })}
            />
          </Fold>
        </Section>
      </div>
      <section
        ref={bill}
        tabIndex={-1}
        aria-label="The bill"
        className="card space-y-3 lg:sticky lg:top-4"
      >
        {tickedQuotes.length ? (
          <Bill
            quotes={tickedQuotes}
            names={ticked.filter(({ key }) => quotes.has(key)).map(({ system }) => system)}
            payers={ticked.map((row) => (isSites(payee(row)) ? "the site’s key" : "your own key"))}
            cap={cap}
            onCap={(typed) => change({ cap: typed })}
          >
            {props.isContest && (
              <Checkbox
                label="Publish each run once it is scored, with its receipt"
                checked={draft.publish}
                onTick={(ticked) => change({ publish: ticked })}
              />
            )}
            {isGoingOn && (
              <Notice>
                <p>
                  Nothing has been sent yet. Check the price and the cap, and then press “
                  {runLabel(tickedQuotes)}”.
                </p>
              </Notice>
            )}
            <div className="flex flex-wrap gap-2">
              {mayTry && (
                <button
                  className={`button ${isUntried ? "button-primary" : ""}`}
                  disabled={!isReady}
                  onClick={() => send(draft.trial || true)}
                >
                  {isUntried ? "Try one document first" : "Try another"}
                </button>
              )}
              <button
                className={`button ${isUntried ? "" : "button-primary"}`}
                disabled={!isReady}
                onClick={() => send(false)}
              >
                {runLabel(tickedQuotes)}
              </button>
            </div>
            {mayTry && (
              <Select
                label="The document to try"
                hint={`Trying one of average length costs ${about(trialUsd(tickedQuotes))}.`}
                value={draft.trial}
                onChange={({ target }) => change({ trial: target.value })}
                options={[["", "One of typical length"], ...documents]}
              />
            )}
          </Bill>
        ) : (
          <>
            <h2>
              {ticked.length && !error ? "Working out the bill…" : "Tick a system to see the bill"}
            </h2>
            <p className="text-soft">
              You pay each provider with your own key. Nothing is sent until you have seen the price
              and set a cap.
            </p>
          </>
        )}
        {(error ?? refusal) && (
          <Notice tone="bad" onDismiss={error ? undefined : () => setRefusal(undefined)}>
            <p>{error ?? refusal}</p>
            {refusal === SESSION_ENDED && <SignInAgain />}
          </Notice>
        )}
      </section>
    </div>
  );
}
