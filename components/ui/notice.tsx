import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { Icon: Info, box: "border-accent/25 bg-accent/5", icon: "text-accent" },
  warn: { Icon: TriangleAlert, box: "border-warn/30 bg-warn/6", icon: "text-warn" },
  bad: { Icon: CircleAlert, box: "border-bad/30 bg-bad/6", icon: "text-bad" },
  good: { Icon: CircleCheck, box: "border-good/30 bg-good/6", icon: "text-good" },
};

export function Notice({
  tone = "info",
  onDismiss,
  children,
}: {
  tone?: keyof typeof TONES;
  onDismiss?(): void;
  children: ReactNode;
}) {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={`flex gap-2.5 rounded-control border px-3 py-2.5 ${box}`}
    >
      <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${icon}`} />
      <div className="min-w-0 grow space-y-1.5 wrap-anywhere">{children}</div>
      {onDismiss && (
        <button
          type="button"
          aria-label="Dismiss"
          onClick={onDismiss}
          className="-m-1 self-start rounded-md p-1.5 text-soft hover:bg-wash print:hidden"
        >
          <X aria-hidden className="size-4" />
        </button>
      )}
    </div>
  );
}

const BADGES = {
  plain: "bg-wash text-soft",
  good: "bg-good/10 text-good",
  warn: "bg-warn/10 text-warn",
};

export function Badge({
  title,
  tone = "plain",
  children,
}: {
  title?: string;
  tone?: keyof typeof BADGES;
  children: ReactNode;
}) {
  return (
    <span
      title={title}
      className={`rounded-md px-1.5 py-0.5 align-middle text-[11px] font-medium tracking-normal whitespace-nowrap ${BADGES[tone]}`}
    >
      {children}
    </span>
  );
}
