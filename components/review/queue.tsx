"use client";

import { useEffect, useRef, useState } from "react";
import { Empty } from "@/components/ui/empty";
import { keepInUrl } from "@/components/ui/keep-in-url";
import type { Decision } from "@/lib/review/decide";
import type { QueueItem } from "@/lib/review/queue";
import { FlagReview } from "./flag-review";

interface Props {
  slug: string;
  items: QueueItem[];
  staysListed: boolean;
  /** The flag that the address names. */
  linked: string;
}

/**
 * The flags, strongest first. The chosen one stays chosen when the list changes around it. When it
 * leaves the list, as after a decision, the next one moves up into its place.
 */
export function ReviewQueue({ slug, items, staysListed, linked }: Props) {
  const [chosen, setChosen] = useState({ id: linked, at: 0 });
  const [answer, setAnswer] = useState<{ id: string; text: string; failed: boolean }>();
  const list = useRef<HTMLOListElement>(null);
  const found = items.findIndex(({ id }) => id === chosen.id);
  const at = found >= 0 ? found : Math.max(0, Math.min(chosen.at, items.length - 1));
  const item = items[at];
  const id = item?.id;
  if (id && (id !== chosen.id || at !== chosen.at)) setChosen({ id, at });
  useEffect(() => {
    const current = list.current?.children[at];
    if (current instanceof HTMLElement)
      list.current!.scrollTop = current.offsetTop - list.current!.clientHeight / 2;
  }, [at, id]);
  useEffect(() => keepInUrl({ flag: id }, { unseen: true }), [id, items]);
  if (!item)
    return (
      <Empty
        title="Nothing waits for you"
        level={2}
        children={<p>Look for faults by agreement, or wait for users to report a cell.</p>}
      />
    );
  const choose = (index: number) => setChosen({ id: items[index]!.id, at: index });
  const move = (step: number) => choose(Math.min(items.length - 1, Math.max(0, at + step)));
  const onAnswer = (choice: Decision["choice"], error?: string) => {
    const done =
      choice === "withdraw" ? "is withdrawn." : "is saved. You can change it under “All flags”.";
    const text = `Your decision on ${item.path} ${error ? `was not saved. ${error}` : done}`;
    setAnswer({ id: item.id, text, failed: !!error });
    if (staysListed && !error && choice !== "withdraw") move(1);
  };
  // While its cell is in view, a refusal is shown there.
  const status = answer?.failed && answer.id === id ? undefined : answer?.text;
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[15rem_minmax(0,1fr)]">
      <ol
        ref={list}
        aria-label="Flagged cells"
        className="relative max-h-48 overflow-y-auto border-y border-rule text-xs lg:max-h-[calc(100vh-14rem)]"
      >
        {items.map(({ id, path, document, decided }, index) => (
          <li key={id}>
            <button
              type="button"
              aria-current={index === at}
              onClick={() => choose(index)}
              className="w-full px-2 py-1 text-left hover:bg-wash aria-[current=true]:bg-accent/10"
            >
              <code className="block truncate">
                {decided && "✓ "}
                {path}
              </code>
              <span className="block truncate text-soft">
                {document.slice(document.lastIndexOf("/") + 1)}
              </span>
            </button>
          </li>
        ))}
      </ol>
      <div className="space-y-1">
        <p role="status" className="min-h-4 text-xs text-soft wrap-anywhere">
          {status}
        </p>
        <FlagReview key={item.id} slug={slug} item={item} onMove={move} onAnswer={onAnswer} />
      </div>
    </div>
  );
}
