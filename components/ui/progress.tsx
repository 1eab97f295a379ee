"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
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
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), 1000);
    return () => clearInterval(timer);
  }, [router]);
  return (
    <ProgressBar
      label={total ? `${step}: ${count(done)} of ${count(total)}` : `${step}…`}
      done={done}
      total={total}
    />
  );
}
