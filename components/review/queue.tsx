"use client";

import { useEffect, useRef, useState } from "react";
import { Empty } from "@/components/ui/empty";
import { keepInUrl } from "@/components/ui/keep-in-url";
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
 * The flags, strongest first. A decision takes its flag off the open list, so the next one moves up
 * into its place.
 */
export function ReviewQueue({ slug, items, staysListed, linked }: Props) {
  const [position, setPosition] = useState(
    Math.max(
      0,
      items.findIndex(({ id }) => id === linked),
    ),
  );
  const [saved, setSaved] = useState<string>();
  const list = useRef<HTMLOListElement>(null);
  const at = Math.min(position, items.length - 1);
  const item = items[at];
  const id = item?.id;
  useEffect(() => {
    const current = list.current?.children[at];
    if (current instanceof HTMLElement)
      list.current!.scrollTop = current.offsetTop - list.current!.clientHeight / 2;
    keepInUrl({ flag: id });
  }, [at, id]);
  if (!item)
    return (
      <Empty
        title="Nothing waits for you"
        level={2}
        children={<p>Look for faults by agreement, or wait for users to report a cell.</p>}
      />
    );
  const move = (step: number) => setPosition(Math.min(items.length - 1, Math.max(0, at + step)));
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
              onClick={() => setPosition(index)}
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
          {saved && `Your decision on ${saved} is saved. You can change it under “All flags”.`}
        </p>
        <FlagReview
          key={item.id}
          slug={slug}
          item={item}
          onMove={move}
          onDecided={() => (setSaved(item.path), staysListed && move(1))}
        />
      </div>
    </div>
  );
}
