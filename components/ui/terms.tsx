import type { ReactNode } from "react";

export interface Term {
  label: ReactNode;
  help: ReactNode;
}

/** Names, each beside what is to be said of it. */
export function Terms({ terms }: { terms: Term[] }) {
  return (
    <dl className="space-y-2.5">
      {terms.map(({ label, help }, at) => (
        <div key={at} className="grid gap-x-6 wrap-anywhere sm:grid-cols-[13rem_1fr]">
          <dt className="font-medium">{label}</dt>
          <dd className="max-w-3xl">{help}</dd>
        </div>
      ))}
    </dl>
  );
}
