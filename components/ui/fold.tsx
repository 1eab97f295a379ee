import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

/** What few readers need, one click away. */
export function Fold({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="group/fold">
      <summary className="flex min-h-8 list-none items-center gap-1 font-semibold">
        <ChevronRight aria-hidden className="size-4 text-soft group-open/fold:rotate-90" />
        {title}
      </summary>
      <div className="space-y-4 pt-2">{children}</div>
    </details>
  );
}
