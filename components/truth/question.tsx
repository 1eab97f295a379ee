import { useMemo, useRef, useState } from "react";
import { FileView, isShown } from "@/components/cells/file-view";
import { MarkedValue } from "@/components/cells/marked-value";
import type { DrawnBox } from "@/components/cells/page-frame";
import { patternsForValue } from "@/components/cells/text-search";
import { Key, useKeys, type Command } from "./keys";
import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import type { Answer } from "@/lib/truth/answer";
import type { Decision } from "@/lib/truth/decide";
import type { ShownQuestion } from "@/lib/truth/queue";
import { Alike, countAlike } from "./alike";
import { RecordValues } from "./record-values";

interface Props {
  slug: string;
  question: ShownQuestion;
  /** The commands that do not answer it. */
  others: Command[];
  disabled: boolean;
  onAnswer(decision: Pick<Decision, "answer" | "box" | "reason">, withAlike: boolean): void;
}

const TYPED = {
  text: "The right value",
  alternate: "Another reading that is right too",
  record: "The record to add before this one, as JSON",
};

/** What has been done to a question before it is answered. */
interface Working {
  page?: number;
  typing?: keyof typeof TYPED;
  withAlike?: boolean;
  drawing?: boolean;
  box?: Decision["box"];
  reason?: string;
}

/** A record is looked for by its longest value, which is the least likely to be printed twice. */
function patternsOf({ text, values }: ShownQuestion["choices"][number]): RegExp[] {
  const texts = values?.map(([, value]) => JSON.stringify(value)) ?? [text ?? ""];
  const [longest] = texts.toSorted((a, b) => b.length - a.length);
  return longest ? patternsForValue(longest) : [];
}

const isAboutText = ({ choices }: ShownQuestion) => choices.every(({ values }) => !values);

function askingOf(question: ShownQuestion): string {
  if (!question.isRecord)
    return question.choices.length === 1 ? "Is this value right?" : "Which value is right?";
  return isAboutText(question)
    ? "Does this belong in the list?"
    : "Is this record in the document?";
}

function absenceOf(question: ShownQuestion): string {
  if (!question.isRecord) return "Nothing is there";
  return isAboutText(question) ? "It does not belong" : "It is not in the document";
}

function Value({ question, at }: { question: ShownQuestion; at: number }) {
  const { text, values } = question.choices[at]!;
  if (text === null) return absenceOf(question);
  if (values) return <RecordValues values={values} />;
  const other = question.choices.find((each, index) => index !== at && each.text !== null);
  return <MarkedValue text={text} other={other?.text ?? undefined} side="expected" />;
}

export function Question({ slug, question, others, disabled, onAnswer }: Props) {
  const { document, extension, path, choices, isRecord, record, reports, places } = question;
  const id = `${question.key} ${document}`;
  const cited = choices.flatMap(({ citations }) => citations);
  const [work, setWork] = useState<Record<string, Working>>({});
  const { typing, withAlike = false, drawing, box, reason, ...turned } = work[id] ?? {};
  const change = (part: Working) => setWork((all) => ({ ...all, [id]: { ...all[id], ...part } }));
  const input = useRef<HTMLInputElement>(null);
  const page = turned.page ?? (places[0] ?? cited[0])?.page ?? 1;
  const isCheck = choices.length === 1;
  const toggleAlike = () => change({ withAlike: !withAlike });
  // What is typed is one value, and would be wrong for the others.
  const hasAlike = countAlike(question) > 0 && !typing;
  const say = (answer: Answer) => onAnswer({ answer, box, reason }, hasAlike && withAlike);

  const picks = choices.map((_, choice): Command => ({
    key: String(choice + 1),
    label: isCheck ? "It is right" : "This is right",
    run: () => say({ choice }),
  }));
  const values = choices.filter((choice) => choice.text !== null && !choice.values);
  const commands = [
    values.length > 1 && { key: "e", label: "Accept each value", run: () => say("each") },
    !isRecord && { key: "t", label: "Type the right value", run: () => change({ typing: "text" }) },
    !isRecord &&
      values.length === choices.length && {
        key: "b",
        label: "Nothing is there",
        run: () => say({ text: "" }),
      },
    ...others,
  ].filter((command) => command !== false);
  const rarer = [
    !isRecord && {
      key: "a",
      label: "Add another reading",
      run: () => change({ typing: "alternate" }),
    },
    question.inList && { key: "n", label: "Add a record", run: () => change({ typing: "record" }) },
    question.inList && { key: "x", label: "Remove the record", run: () => say("remove record") },
    !isRecord &&
      isShown(extension) && {
        key: "d",
        label: drawing ? "Stop drawing" : "Draw a box",
        run: () => change({ drawing: !drawing }),
      },
  ].filter((command) => command !== false);
  const standing = picks[choices.findIndex(({ stands }) => stands)];
  useKeys([
    ...picks,
    ...commands,
    ...rarer,
    ...(standing ? [{ ...standing, key: "g" }] : []),
    ...(hasAlike ? [{ key: "m", label: "", run: toggleAlike }] : []),
  ]);
  const buttonFor = ({ key, label, run }: Command) => (
    <button key={key} disabled={disabled} className="button button-small" onClick={run}>
      <Key>{key}</Key> {label}
    </button>
  );

  const signature = JSON.stringify(choices);
  const sought = useMemo(
    () =>
      (JSON.parse(signature) as typeof choices)
        .map((choice, at) => ({
          kind: at ? ("found-given" as const) : ("found-expected" as const),
          label: `Value ${at + 1}`,
          patterns: choice.citations.length ? [] : patternsOf(choice),
        }))
        .filter(({ patterns }) => patterns.length),
    [signature],
  );
  const boxes = [
    ...(box ? [box] : places).map((each) => ({ ...each, kind: "gold" as const })),
    ...cited.map((each) => ({ ...each, kind: "cited" as const })),
  ].flatMap(({ page: on, kind, bbox }): DrawnBox[] =>
    on === page && bbox ? [{ kind, bbox }] : [],
  );
  const onPage = (to: number) => change({ page: to });

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[5fr_6fr]">
      <section
        aria-label="The question"
        className="card space-y-3 wrap-anywhere"
        // By a second click, the next question lies under the pointer.
        onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
      >
        <div className="space-y-1">
          <h2 data-question={question.key}>
            {askingOf(question)} {question.isDraft && <Badge>Draft</Badge>}
          </h2>
          <p className="text-soft">
            <b title={path} className="font-semibold text-ink">
              {question.field || path}
            </b>{" "}
            in{" "}
            <Link href={withQuery(`/benchmarks/${slug}/document`, { id: document })}>
              {document}
            </Link>
          </p>
          {question.description && <p className="aside">{question.description}</p>}
        </div>
        {reports.map(({ by, note }, at) => (
          <Notice key={at}>{`${by}: ${note}`}</Notice>
        ))}
        {reports.length > 0 && (
          <Field
            label="Your reason, which whoever reported it will see"
            maxLength={1000}
            value={reason ?? ""}
            onText={(text) => change({ reason: text })}
          />
        )}
        {question.overlap && <Notice tone="warn">{question.overlap}</Notice>}
        {question.decided && (
          <Notice tone={question.dissent.length || question.overlap ? "warn" : "good"}>
            Decided: {question.decided}.
            {question.dissent.length > 0 &&
              ` It is not settled, as others decided: ${question.dissent.join("; ")}.`}
          </Notice>
        )}
        {hasAlike && <Alike question={question} checked={withAlike} onToggle={toggleAlike} />}
        <ol aria-label="Choices" className="space-y-2">
          {choices.map(({ systems, stands }, at) => (
            <li
              key={at}
              className="flex flex-wrap items-center justify-between gap-x-3 gap-y-2 rounded-control border border-rule p-2.5"
            >
              <div className="min-w-0 grow basis-52">
                <Value question={question} at={at} />
                {!isCheck && (
                  <p className="aside">
                    {[stands && !question.isVoted && "The ground truth so far", systems.join(", ")]
                      .filter(Boolean)
                      .join(" · ")}
                  </p>
                )}
              </div>
              <button disabled={disabled} className="button" onClick={picks[at]!.run}>
                {at < 9 && <Key>{picks[at]!.key}</Key>} {picks[at]!.label}
              </button>
            </li>
          ))}
        </ol>
        {record && (
          <div className="space-y-1 text-xs">
            <p className="text-soft">It is in this record:</p>
            <RecordValues values={record} />
          </div>
        )}
        {typing && (
          <form
            key={`${id} ${typing}`}
            className="flex items-end gap-2"
            onSubmit={(event) => (
              event.preventDefault(),
              say({ [typing]: input.current!.value } as Answer)
            )}
          >
            <label className="flex min-w-0 grow flex-col gap-1 text-[13px] font-medium">
              {TYPED[typing]}
              <input
                ref={input}
                autoFocus
                required
                className="input font-mono"
                onKeyDown={({ key }) => key === "Escape" && change({ typing: undefined })}
              />
            </label>
            <button disabled={disabled} className="button button-primary">
              Save
            </button>
          </form>
        )}
        {(drawing || box) && (
          <Notice>
            {box
              ? `The box on page ${box.page} is saved with your decision.`
              : "Drag on the page to draw the value’s box."}
          </Notice>
        )}
        <div className="flex flex-wrap gap-1.5">{commands.map(buttonFor)}</div>
        <details>
          <summary className="py-1 text-xs text-soft">Other answers</summary>
          <div className="flex flex-wrap gap-1.5 pt-1">{rarer.map(buttonFor)}</div>
        </details>
      </section>
      <section aria-label="The document" className="card">
        <FileView
          key={document}
          {...{ slug, document, extension, page, boxes, onPage }}
          values={sought}
          onFound={cited.length || places.length ? undefined : onPage}
          onDraw={drawing ? (bbox) => change({ box: { page, bbox }, drawing: false }) : undefined}
        />
      </section>
    </div>
  );
}
