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

/** Reads the page again until the work that it waits for, and so this, is gone. */
export function KeepReading() {
  const router = useRouter();
  const [isReading, startTransition] = useTransition();
  useEffect(() => {
    // One reading at a time: on a busy site they would pile up, and none would be shown.
    if (isReading) return;
    const read = () => startTransition(() => router.refresh());
    const timer = setInterval(() => document.hidden || read(), 1000);
    return () => clearInterval(timer);
  }, [router, isReading]);
  return null;
}

/** The progress of work in the background. */
export function LiveProgress({
  step,
  done = 0,
  total = 0,
}: {
  step: string;
  done?: number;
  total?: number;
}) {
  const label = total ? `${step}: ${count(done)} of ${count(total)}` : `${step}…`;
  return (
    <>
      <KeepReading />
      <ProgressBar label={label} done={done} total={total} />
    </>
  );
}
