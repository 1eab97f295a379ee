import type { ReactNode } from "react";

/** A table cell shaded by a score. The shade stays light enough for the text on it. */
export function HeatCell({ score, children }: { score: number | null; children: ReactNode }) {
  return (
    <td
      style={{
        background: `color-mix(in oklab, var(--accent) ${Math.round(42 * (score ?? 0) ** 2)}%, var(--paper))`,
      }}
    >
      {children}
    </td>
  );
}
