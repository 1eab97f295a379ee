"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";
import { count } from "@/lib/display";

export function ProgressBar({
  label,
  done,
  total,
}: {
  label: string;
  done?: number;
  total?: number;
}) {
  return (
    <div role="status" className="space-y-1">
      <p>{label}</p>
      <progress
        aria-label={label}
        className="block w-full max-w-md"
        value={total ? done : undefined}
        max={total || undefined}
      />
    </div>
  );
}

/**
 * The progress of work in the background. The page is read again until the work, and so this, is
 * gone.
 */
export function LiveProgress({
  step,
  done = 0,
  total = 0,
}: {
  step: string;
  done?: number;
  total?: number;
}) {
  const router = useRouter();
  const [isReading, startTransition] = useTransition();
  useEffect(() => {
    // One reading at a time: on a busy site they would pile up, and none would be shown.
    if (isReading) return;
    const read = () => startTransition(() => router.refresh());
    const timer = setInterval(() => document.hidden || read(), 1000);
    return () => clearInterval(timer);
  }, [router, isReading]);
  return (
    <ProgressBar
      label={total ? `${step}: ${count(done)} of ${count(total)}` : `${step}…`}
      done={done}
      total={total}
    />
  );
}
