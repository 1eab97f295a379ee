"use client";

import { useState } from "react";
import { Empty } from "@/components/ui/empty";
import type { QueueItem } from "@/lib/benchmarks/review-queue";
import { FlagReview } from "./flag-review";

/** The flags, strongest first. A decision takes its flag off the open list, so the next one moves up into its place. */
export function ReviewQueue({ slug, items, staysListed }: { slug: string; items: QueueItem[]; staysListed: boolean }) {
  const [position, setPosition] = useState(0);
  const at = Math.min(position, items.length - 1);
  const item = items[at];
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
        aria-label="Flagged cells"
        className="max-h-48 overflow-y-auto border-y border-rule text-xs lg:max-h-[calc(100vh-14rem)]"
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
              <span className="block truncate text-soft">{document.slice(document.lastIndexOf("/") + 1)}</span>
            </button>
          </li>
        ))}
      </ol>
      <FlagReview key={item.id} slug={slug} item={item} onMove={move} onDecided={() => staysListed && move(1)} />
    </div>
  );
}
