import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  /** Where the page belongs, such as a link to its benchmark. */
  above?: ReactNode;
  actions?: ReactNode;
  /** A sentence or two below the title. */
  children?: ReactNode;
}

export function PageHeader({ title, above, actions, children }: Props) {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 grow basis-80 space-y-1">
        {above && <p className="text-[13px] text-soft">{above}</p>}
        <h1>{title}</h1>
        {children && <div className="max-w-4xl space-y-1 text-soft wrap-anywhere">{children}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
    </header>
  );
}
