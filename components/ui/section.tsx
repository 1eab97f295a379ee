import type { ReactNode } from "react";

export function Section({
  title,
  note,
  aside,
  id,
  children,
}: {
  title: string;
  note?: ReactNode;
  aside?: ReactNode;
  id?: string;
  children?: ReactNode;
}) {
  return (
    <section id={id} className="card space-y-3">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-56 space-y-0.5">
          <h2>{title}</h2>
          {note && <p className="max-w-3xl text-[13px] text-soft wrap-anywhere">{note}</p>}
        </div>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function CodeBlock({ children }: { children: string }) {
  return (
    <pre className="rounded-control bg-wash p-3 text-left text-xs whitespace-pre-wrap text-ink wrap-anywhere">
      <code>{children}</code>
    </pre>
  );
}
