"use client";

import { useRouter } from "next/navigation";
import { useRef, useState, useTransition } from "react";
import { FileView, isShown } from "@/components/cells/file-view";
import type { DrawnBox } from "@/components/cells/page-frame";
import { UNREACHABLE } from "@/components/ui/action-form";
import { Badge, Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { KIND_NAMES } from "@/lib/gold/dispute";
import type { Decision } from "@/lib/review/decide";
import type { QueueItem } from "@/lib/review/queue";
import { recordDecision } from "./actions";
import { Key, useKeys, type Command } from "./keys";

const TYPED = {
  value: "The right value",
  alternate: "Another accepted reading",
  "add record": "The record to add before this one, as JSON",
};

export function FlagReview({
  slug,
  item,
  onMove,
  onAnswer,
}: {
  slug: string;
  item: QueueItem;
  onMove(step: number): void;
  onAnswer(choice: Decision["choice"], error?: string): void;
}) {
  const router = useRouter();
  const { places, record } = item.surroundings;
  const cited = item.candidates.flatMap(({ citations }) => citations);
  const [page, setPage] = useState((places[0] ?? cited[0])?.page ?? 1);
  const [typing, setTyping] = useState<keyof typeof TYPED>();
  const [drawing, setDrawing] = useState(false);
  const [box, setBox] = useState<Decision["box"]>();
  const [error, setError] = useState<string>();
  const [pending, startTransition] = useTransition();
  const input = useRef<HTMLInputElement>(null);
  const disabled = !useHydrated() || pending;

  function decide(decision: Omit<Decision, "flag">) {
    if (pending) return;
    const form = new FormData();
    form.set("slug", slug);
    form.set("decision", JSON.stringify({ flag: item.id, seen: item.seen, box, ...decision }));
    startTransition(async () => {
      const result = await recordDecision(form).catch(() => ({ error: UNREACHABLE }));
      setError(result.error);
      onAnswer(decision.choice, result.error);
      // A refusal may come from a change in the queue, which the reviewer should then see.
      if (result.error !== UNREACHABLE) router.refresh();
    });
  }

  const accepts = item.candidates.map(({ seen }, candidate): Command => ({
    key: String(candidate + 1),
    label: "Accept",
    run: () => decide({ choice: "candidate", candidate, seen }),
  }));
  const commands: Command[] = [
    { key: "g", label: "Keep the ground truth", run: () => decide({ choice: "keep" }) },
    { key: "t", label: "Type a value", run: () => setTyping("value") },
    { key: "b", label: "Mark blank", run: () => decide({ choice: "blank" }) },
    { key: "a", label: "Add an alternate", run: () => setTyping("alternate") },
    ...(item.inList
      ? [
          { key: "n", label: "Add a record", run: () => setTyping("add record") },
          { key: "x", label: "Remove the record", run: () => decide({ choice: "remove record" }) },
        ]
      : []),
    ...(isShown(item.extension)
      ? [
          {
            key: "d",
            label: drawing ? "Stop drawing" : "Draw a box",
            run: () => setDrawing(!drawing),
          },
        ]
      : []),
    ...(item.decided
      ? [{ key: "u", label: "Withdraw my decision", run: () => decide({ choice: "withdraw" }) }]
      : []),
    { key: "j", label: "Next", run: () => onMove(1) },
    { key: "k", label: "Previous", run: () => onMove(-1) },
  ];
  useKeys([...accepts, ...commands]);

  const boxes = [
    ...(box ? [box] : places).map((each) => ({ ...each, kind: "gold" as const })),
    ...cited.map((each) => ({ ...each, kind: "cited" as const })),
  ].flatMap((each): DrawnBox[] =>
    each.page === page && each.bbox ? [{ kind: each.kind, bbox: each.bbox }] : [],
  );
  return (
    <div className="grid items-start gap-6 xl:grid-cols-2">
      <div
        className="min-w-0 space-y-3 wrap-anywhere"
        // By a second click, the next flag lies under the pointer.
        onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
      >
        <div>
          <h2 className="font-mono text-base">{item.path}</h2>
          <p className="text-soft">
            {item.document}{" "}
            <Badge>{item.source === "report" ? "reported" : KIND_NAMES[item.kind]}</Badge>{" "}
            {item.source === "draft" && <Badge>draft</Badge>}
          </p>
        </div>
        {item.reports.map(({ by, note }, at) => (
          <Notice key={at}>{`${by}: ${note}`}</Notice>
        ))}
        {item.overlap && <Notice tone="warn">{item.overlap}</Notice>}
        {item.decided && (
          <Notice
            tone={item.dissent.length || item.overlap ? "warn" : "good"}
          >{`You decided: ${item.decided}.${item.dissent.length ? ` It is not settled, as others decided: ${item.dissent.join("; ")}.` : ""}`}</Notice>
        )}
        <ol aria-label="Candidates" className="divide-y divide-rule border-y border-ink/70">
          {item.candidates.map(({ text, voices }, at) => (
            <li key={at} className="flex items-start justify-between gap-3 py-2">
              <div className="min-w-0">
                <code>{text === "null" ? "(nothing)" : text.slice(0, 3000)}</code>{" "}
                {text === item.gold && <Badge>expected</Badge>}
                <span className="block text-xs text-soft">
                  {voices.length
                    ? `${voices.length} of ${item.of}: ${voices.join(", ")}`
                    : item.of > 0 && "No system gives this."}
                </span>
              </div>
              <button
                type="button"
                disabled={disabled}
                className="button"
                onClick={accepts[at]!.run}
              >
                {at < 9 && <Key>{accepts[at]!.key}</Key>} Accept
              </button>
            </li>
          ))}
        </ol>
        {record && (
          <p className="text-xs text-soft">
            Its record in the ground truth: <code>{record}</code>
          </p>
        )}
        <div className="flex flex-wrap gap-1.5">
          {commands.map(({ key, label, run }) => (
            <button
              key={key}
              type="button"
              disabled={disabled}
              className="button text-xs"
              onClick={run}
            >
              <Key>{key}</Key> {label}
            </button>
          ))}
        </div>
        {typing && (
          <form
            key={typing}
            className="flex items-end gap-2"
            onSubmit={(event) => (
              event.preventDefault(),
              decide({ choice: typing, text: input.current!.value })
            )}
          >
            <label className="flex grow flex-col gap-0.5 text-xs font-medium">
              {TYPED[typing]}
              <input
                ref={input}
                autoFocus
                required
                className="input font-mono"
                onKeyDown={({ key }) => key === "Escape" && setTyping(undefined)}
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
              : "Drag on the page to draw the value's box."}
          </Notice>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
      </div>
      <FileView
        slug={slug}
        document={item.document}
        extension={item.extension}
        {...{ page, boxes }}
        onPage={setPage}
        onDraw={drawing ? (bbox) => (setBox({ page, bbox }), setDrawing(false)) : undefined}
        legend="Amber: expected. Dashed blue: cited."
      />
    </div>
  );
}
