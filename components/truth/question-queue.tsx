"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition, type ReactNode } from "react";
import { UNREACHABLE } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { plural } from "@/lib/display";
import type { Decision } from "@/lib/truth/decide";
import type { ShownQuestion } from "@/lib/truth/queue";
import { answerQuestion } from "./actions";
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
    ({ isReported, isDecisive }) =>
      isReported === first!.isReported && isDecisive === first!.isDecisive,
  );
  const skippedAt = (question: Place) => skipped.lastIndexOf(idOf(question));
  return (
    unskipped.find((each) => last && idOf(each) === idOf(last)) ??
    pressing.find(({ document }) => document === last?.document) ??
    first ??
    questions.toSorted((a, b) => skippedAt(a) - skippedAt(b))[0]
  );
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
  const [answered, setAnswered] = useState<{ document: string; keys: string[] }[]>([]);
  const [status, setStatus] = useState<{ text: string; failed?: true }>();
  const disabled = !useHydrated() || pending;
  const question = pick(questions, skipped, last);

  function send(decision: Decision) {
    if (pending) return;
    const { document, answer } = decision;
    const place = { document, key: decision.keys[0]! };
    const form = new FormData();
    form.set("slug", slug);
    form.set("json", JSON.stringify(decision));
    startTransition(async () => {
      const { error, keys } = await answerQuestion(form).catch(() => ({
        error: UNREACHABLE,
        keys: [],
      }));
      startTransition(() => {
        setLast(place);
        if (error !== UNREACHABLE) router.refresh();
        if (error) return setStatus({ text: error, failed: true });
        const others = answered.filter(
          (each) => idOf({ ...each, key: each.keys[0]! }) !== idOf(place),
        );
        setAnswered(answer ? [...others, { document, keys }] : others);
        const rest = skipped.filter((id) => id !== idOf(place));
        setSkipped(answer && staysListed ? [...rest, idOf(place)] : rest);
        setStatus({ text: `${plural(keys.length, "decision")} ${answer ? "saved" : "undone"}.` });
      });
    });
  }

  function goBack() {
    setLast(questions.find((each) => idOf(each) === skipped.at(-1)));
    setSkipped(skipped.slice(0, -1));
  }
  const latest = question?.decided
    ? { document: question.document, keys: [question.key] }
    : answered.at(-1);
  const undo = latest && {
    key: "u",
    label: question?.decided ? "Withdraw the decision" : "Undo",
    run: () => send(latest),
  };
  const others = [
    question &&
      questions.length > 1 && {
        key: "j",
        label: staysListed ? "Next" : "Skip",
        run: () => setSkipped([...skipped, idOf(question)]),
      },
    skipped.length > 0 && { key: "k", label: "Previous", run: goBack },
    undo,
  ].filter((command) => !!command);
  return (
    <>
      {status?.failed && <Notice tone="bad">{status.text}</Notice>}
      <p role="status" className="sr-only">
        {!status?.failed && status?.text}
      </p>
      {question ? (
        <Question
          {...{ slug, question, disabled, others }}
          onAnswer={(decision) =>
            send({
              document: question.document,
              keys: [question.key],
              stamp: question.stamp,
              ...decision,
            })
          }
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
