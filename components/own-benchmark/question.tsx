import { useMemo, useRef, useState } from "react";
import { FileView } from "@/components/cells/file-view";
import { MarkedValue } from "@/components/cells/marked-value";
import type { DrawnBox } from "@/components/cells/page-frame";
import { patternsForValue } from "@/components/cells/text-search";
import { Key, useKeys, type Command } from "@/components/review/keys";
import { Checkbox } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import { plural } from "@/lib/display";
import type { Answer } from "@/lib/own-benchmarks/truth/answer";
import type { ShownQuestion } from "@/lib/own-benchmarks/truth/questions";
import { RecordValues } from "./record-values";

interface Props {
  slug: string;
  question: ShownQuestion;
  /** The commands that do not answer it. */
  others: Command[];
  disabled: boolean;
  onAnswer(answer: Answer, withAlike: boolean): void;
}

/** A record is looked for by its longest value, which is the least likely to be printed twice. */
function patternsOf({ text, values }: ShownQuestion["choices"][number]): RegExp[] {
  const texts = values?.map(([, value]) => JSON.stringify(value)) ?? [text ?? ""];
  const [longest] = texts.toSorted((a, b) => b.length - a.length);
  return longest ? patternsForValue(longest) : [];
}

function Value({ question, at }: { question: ShownQuestion; at: number }) {
  const { text, values } = question.choices[at]!;
  if (text === null) return question.isRecord ? "It is not in the document" : "Nothing is there";
  if (values) return <RecordValues values={values} />;
  const other = question.choices.find((each, index) => index !== at && each.text !== null);
  return <MarkedValue text={text} other={other?.text ?? undefined} side="expected" />;
}

export function Question({ slug, question, others, disabled, onAnswer }: Props) {
  const { id, document, extension, path, choices, alike, isRecord, record, report } = question;
  const cited = choices.flatMap(({ citations }) => citations);
  const [turned, setTurned] = useState<{ id: string; page: number }>();
  const [typingFor, setTypingFor] = useState<string>();
  const [alikeFor, setAlikeFor] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const page = turned?.id === id ? turned.page : (cited[0]?.page ?? 1);
  const withAlike = alikeFor === id;
  const isCheck = choices.length === 1;
  const toggleAlike = () => setAlikeFor(withAlike ? undefined : id);

  const picks = choices.map((_, choice): Command => ({
    key: String(choice + 1),
    label: isCheck ? "It is right" : "This is right",
    run: () => onAnswer({ choice }, withAlike),
  }));
  const values = choices.filter((choice) => choice.text !== null && !choice.values);
  const commands = [
    values.length > 1 && {
      key: "a",
      label: "Accept each value",
      run: () => onAnswer("all", withAlike),
    },
    !isRecord && { key: "t", label: "Type the right value", run: () => setTypingFor(id) },
    !isRecord &&
      values.length === choices.length && {
        key: "b",
        label: "Nothing is there",
        run: () => onAnswer({ text: "" }, withAlike),
      },
    ...others,
  ].filter((command) => command !== false);
  useKeys([
    ...picks,
    ...commands,
    ...(alike.length ? [{ key: "m", label: "", run: toggleAlike }] : []),
  ]);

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
  const boxes = cited.flatMap(({ page: on, bbox }): DrawnBox[] =>
    on === page && bbox ? [{ kind: "cited", bbox }] : [],
  );
  const onPage = (to: number) => setTurned({ id, page: to });
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[5fr_6fr]">
      <section
        aria-label="The question"
        className="card space-y-3 wrap-anywhere"
        // By a second click, the next question lies under the pointer.
        onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
      >
        <div className="space-y-1">
          <h2 data-question={id}>
            {isRecord
              ? "Is this record in the document?"
              : isCheck
                ? "Is this value right?"
                : "Which value is right?"}{" "}
            {question.isDecisive && <Badge tone="warn">Could change the winner</Badge>}
          </h2>
          <p className="text-soft">
            <code className="text-ink">{path}</code> in{" "}
            <Link href={withQuery(`/benchmarks/${slug}/truth/values`, { id: document })}>
              {document}
            </Link>
          </p>
        </div>
        {report && <Notice>{`${report.by}: ${report.note}`}</Notice>}
        <ol aria-label="Choices" className="space-y-2">
          {choices.map(({ systems }, at) => (
            <li
              key={at}
              className="flex flex-wrap items-center justify-between gap-x-3 gap-y-2 rounded-control border border-rule p-2.5"
            >
              <div className="min-w-0 grow basis-52">
                <Value question={question} at={at} />
                {!isCheck && !report && (
                  <p className="aside">{systems.join(", ") || "The ground truth so far"}</p>
                )}
              </div>
              <button disabled={disabled} className="button" onClick={picks[at]!.run}>
                {at < 9 && <Key>{picks[at]!.key}</Key>} {picks[at]!.label}
              </button>
            </li>
          ))}
        </ol>
        {alike.length > 0 && (
          <div className="flex items-start gap-2">
            <Key>m</Key>
            <Checkbox
              checked={withAlike}
              onChange={({ target }) => (toggleAlike(), target.blur())}
              label={`Decide the same way on ${plural(alike.length, "more row")} of this field, where the systems take the same sides`}
            />
          </div>
        )}
        {record && (
          <div className="space-y-1 text-xs">
            <p className="text-soft">It is in this record:</p>
            <RecordValues values={record} />
          </div>
        )}
        {typingFor === id && (
          <form
            className="flex items-end gap-2"
            onSubmit={(event) => (
              event.preventDefault(),
              onAnswer({ text: input.current!.value }, withAlike)
            )}
          >
            <label className="flex min-w-0 grow flex-col gap-1 text-[13px] font-medium">
              The right value
              <input
                ref={input}
                autoFocus
                required
                className="input font-mono"
                onKeyDown={({ key }) => key === "Escape" && setTypingFor(undefined)}
              />
            </label>
            <button disabled={disabled} className="button button-primary">
              Save
            </button>
          </form>
        )}
        <div className="flex flex-wrap gap-1.5">
          {commands.map(({ key, label, run }) => (
            <button key={key} disabled={disabled} className="button button-small" onClick={run}>
              <Key>{key}</Key> {label}
            </button>
          ))}
        </div>
      </section>
      <section aria-label="The document" className="card">
        <FileView
          key={document}
          {...{ slug, document, extension, page, boxes, onPage }}
          values={sought}
          onFound={cited.length ? undefined : onPage}
        />
      </section>
    </div>
  );
}
