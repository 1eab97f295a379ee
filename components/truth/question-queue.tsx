"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition, type ReactNode } from "react";
import { callAction, UNREACHABLE } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { plural } from "@/lib/display";
import { sum } from "@/lib/stats/sample";
import type { Decision, Saved } from "@/lib/truth/decide";
import type { ShownQuestion } from "@/lib/truth/queue";
import { answerQuestion, passOver } from "./actions";
import { Key, useKeys, type Command } from "./keys";
import { Question } from "./question";

interface Props {
  slug: string;
  /** The most pressing first. */
  questions: ShownQuestion[];
  /** A question that has been answered is still among them. */
  staysListed: boolean;
  whenDone: ReactNode;
}

type Place = Pick<ShownQuestion, "document" | "key">;

const idOf = ({ document, key }: Place) => `${key} ${document}`;

/** It stays in one document while that has pressing questions, to save finding one's way again. */
function pick(questions: ShownQuestion[], skipped: string[], last: Place | undefined) {
  const unskipped = questions.filter((each) => !skipped.includes(idOf(each)));
  const [first] = unskipped;
  const pressing = unskipped.filter(
    ({ isReported, isDrawn }) => isReported === first!.isReported && isDrawn === first!.isDrawn,
  );
  const skippedAt = (question: Place) => skipped.lastIndexOf(idOf(question));
  return (
    unskipped.find((each) => last && idOf(each) === idOf(last)) ??
    pressing.find(({ document }) => document === last?.document) ??
    first ??
    questions.toSorted((a, b) => skippedAt(a) - skippedAt(b))[0]
  );
}

const placeOf = ({ document, keys }: Saved): Place => ({ document, key: keys[0]! });

/** One decision for each document that an answer is about. */
function decisionsOn(question: ShownQuestion, said: Partial<Decision>, withAlike: boolean) {
  const { answer } = said;
  const about = ({ document, key, stamp, alike }: ShownQuestion["elsewhere"][number]) => ({
    document,
    keys: [key],
    stamp,
    alike: withAlike ? alike : 0,
  });
  const others = withAlike ? question.elsewhere : [];
  return [{ ...about(question), ...said }, ...others.map((each) => ({ ...about(each), answer }))];
}

function UndoButton({ undo }: { undo: Command }) {
  useKeys([undo]);
  return (
    <button className="button button-small" onClick={undo.run}>
      <Key>{undo.key}</Key> {undo.label}
    </button>
  );
}

export function QuestionQueue({ slug, questions, staysListed, whenDone }: Props) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [skipped, setSkipped] = useState<string[]>([]);
  const [last, setLast] = useState<Place>();
  const [answered, setAnswered] = useState<Saved[][]>([]);
  const [status, setStatus] = useState<{ text: string; failed?: true }>();
  const disabled = !useHydrated() || pending;
  const question = pick(questions, skipped, last);

  const fieldsOf = (value: unknown) => ({ slug, json: JSON.stringify(value) });

  function send(decisions: Decision[]) {
    if (pending) return;
    const isAnswer = !!decisions[0]!.answer;
    const place = placeOf(decisions[0]!);
    startTransition(async () => {
      const { error, saved = [] } = await callAction(answerQuestion, fieldsOf(decisions));
      startTransition(() => {
        setLast(place);
        if (error !== UNREACHABLE) router.refresh();
        const others = answered.filter(([each]) => idOf(placeOf(each!)) !== idOf(place));
        if (saved.length) setAnswered(isAnswer ? [...others, saved] : others);
        const cells = sum(saved.map(({ keys }) => keys.length));
        const done = `${plural(cells, "decision")} ${isAnswer ? "saved" : "undone"}.`;
        if (error) return setStatus({ text: cells ? `${done} ${error}` : error, failed: true });
        const rest = skipped.filter((id) => id !== idOf(place));
        setSkipped(isAnswer && staysListed ? [...rest, idOf(place)] : rest);
        setStatus({ text: done });
      });
    });
  }

  /** The site must know of a drawn question that is skipped, and then draws another. */
  function skip({ document, key, isDrawn }: ShownQuestion) {
    if (!isDrawn) return setSkipped([...skipped, idOf({ document, key })]);
    if (pending) return;
    startTransition(async () => {
      const { error } = await callAction(passOver, fieldsOf({ document, key }));
      startTransition(() => {
        setLast(undefined);
        setStatus(error ? { text: error, failed: true } : { text: "Skipped." });
        if (!error) router.refresh();
      });
    });
  }

  function goBack() {
    setLast(questions.find((each) => idOf(each) === skipped.at(-1)));
    setSkipped(skipped.slice(0, -1));
  }
  const latest = question?.decided
    ? [{ document: question.document, keys: [question.key] }]
    : answered.at(-1);
  const undo = latest && {
    key: "u",
    label: question?.decided ? "Withdraw the decision" : "Undo",
    run: () => send(latest),
  };
  const others = [
    question &&
      (questions.length > 1 || question.isDrawn) && {
        key: "j",
        label: staysListed ? "Next" : "Skip",
        run: () => skip(question),
      },
    skipped.length > 0 && { key: "k", label: "Previous", run: goBack },
    undo,
  ].filter((command) => !!command);
  return (
    <>
      {status?.failed && <Notice tone="bad">{status.text}</Notice>}
      <p role="status" className="aside empty:sr-only">
        {!status?.failed && status?.text}
      </p>
      {question ? (
        <Question
          {...{ slug, question, disabled, others }}
          onAnswer={(said, withAlike) => send(decisionsOn(question, said, withAlike))}
        />
      ) : (
        <>
          {whenDone}
          {undo && <UndoButton undo={undo} />}
        </>
      )}
    </>
  );
}
