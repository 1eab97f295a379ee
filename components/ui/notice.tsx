import type { ReactNode } from "react";

const TONES = {
  info: "border-accent",
  warn: "border-warn",
  bad: "border-bad",
  good: "border-good",
};

export function Notice({
  tone = "info",
  children,
}: {
  tone?: keyof typeof TONES;
  children: ReactNode;
}) {
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={`space-y-1.5 border-l-3 bg-wash px-3 py-2 wrap-anywhere ${TONES[tone]}`}
    >
      {children}
    </div>
  );
}

export function Badge({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <span
      title={title}
      className="rounded border border-rule px-1 align-middle font-sans text-[11px] font-normal whitespace-nowrap text-soft"
    >
      {children}
    </span>
  );
}
