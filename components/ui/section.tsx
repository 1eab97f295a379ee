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
  children: ReactNode;
}) {
  return (
    <section id={id} className="min-w-0 space-y-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
        <h2>{title}</h2>
        {aside}
      </div>
      {note && <p className="max-w-4xl text-xs text-soft wrap-anywhere">{note}</p>}
      {children}
    </section>
  );
}

export function CodeBlock({ children }: { children: string }) {
  return (
    <pre className="rounded bg-wash p-3 text-left text-xs whitespace-pre-wrap text-ink wrap-anywhere">
      <code>{children}</code>
    </pre>
  );
}
