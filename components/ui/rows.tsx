import type { ReactNode } from "react";

export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y divide-rule/60 border-t border-rule/60 empty:hidden">
      {children}
    </ul>
  );
}

interface Props {
  title: ReactNode;
  detail: ReactNode;
  actions?: ReactNode;
  /** Notices and progress, across the whole row. */
  children?: ReactNode;
}

/** A thing with its actions beside it, or below it on a phone. */
export function Row({ title, detail, actions, children }: Props) {
  return (
    <li className="space-y-3 py-3 last:pb-0">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 grow basis-64 space-y-0.5 wrap-anywhere">
          <p className="font-medium">{title}</p>
          <div className="text-[13px] text-soft">{detail}</div>
        </div>
        {actions && <div className="flex flex-wrap gap-1.5">{actions}</div>}
      </div>
      {children}
    </li>
  );
}
