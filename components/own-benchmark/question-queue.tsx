"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition, type ReactNode } from "react";
import { Key, useKeys, type Command } from "@/components/review/keys";
import { UNREACHABLE } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { plural } from "@/lib/display";
import type { Answer } from "@/lib/own-benchmarks/truth/answer";
import type { ShownQuestion } from "@/lib/own-benchmarks/truth/questions";
import { answerQuestion } from "./actions";
import { Question } from "./question";

interface Props {
  slug: string;
  /** The most pressing first. */
  questions: ShownQuestion[];
  whenDone: ReactNode;
}

/** It stays in one document while that has pressing questions, to save finding one's way again. */
function pick(
  questions: ShownQuestion[],
  skipped: string[],
  last: { id: string; document: string } | undefined,
) {
  const unskipped = questions.filter(({ id }) => !skipped.includes(id));
  const pressing = unskipped.filter(({ isDecisive }) => isDecisive === unskipped[0]!.isDecisive);
  return (
    unskipped.find(({ id }) => id === last?.id) ??
    pressing.find(({ document }) => document === last?.document) ??
    pressing[0] ??
    questions.toSorted((a, b) => skipped.lastIndexOf(a.id) - skipped.lastIndexOf(b.id))[0]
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

export function QuestionQueue({ slug, questions, whenDone }: Props) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [skipped, setSkipped] = useState<string[]>([]);
  const [last, setLast] = useState<{ id: string; document: string }>();
  const [answered, setAnswered] = useState<{ ids: string[]; document: string }[]>([]);
  const [status, setStatus] = useState<{ text: string; failed?: true }>();
  const disabled = !useHydrated() || pending;
  const question = pick(questions, skipped, last);

  function send(ids: string[], document: string, answer: Answer, stamp?: string) {
    if (pending) return;
    const form = new FormData();
    form.set("slug", slug);
    form.set("json", JSON.stringify({ ids, answer, stamp }));
    startTransition(async () => {
      const { error } = await answerQuestion(form).catch(() => ({ error: UNREACHABLE }));
      startTransition(() => {
        setLast({ id: ids[0]!, document });
        if (error !== UNREACHABLE) router.refresh();
        if (error) return setStatus({ text: error, failed: true });
        setAnswered(answer === "undo" ? answered.slice(0, -1) : [...answered, { ids, document }]);
        setStatus({
          text: `${plural(ids.length, "decision")} ${answer === "undo" ? "undone" : "saved"}.`,
        });
      });
    });
  }

  const latest = answered.at(-1);
  const undo = latest && {
    key: "u",
    label: "Undo",
    run: () => send(latest.ids, latest.document, "undo"),
  };
  return (
    <>
      {status?.failed && <Notice tone="bad">{status.text}</Notice>}
      <p role="status" className="sr-only">
        {!status?.failed && status?.text}
      </p>
      {question ? (
        <Question
          {...{ slug, question, disabled }}
          others={[
            { key: "j", label: "Skip", run: () => setSkipped([...skipped, question.id]) },
            ...(undo ? [undo] : []),
          ]}
          onAnswer={(answer, withAlike) =>
            send(
              [question.id, ...(withAlike ? question.alike : [])],
              question.document,
              answer,
              question.stamp,
            )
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
