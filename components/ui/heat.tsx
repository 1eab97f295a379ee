import type { ReactNode } from "react";

/**
 * A figure on a patch that is deeper the higher its score. It stays light enough for the text on
 * it.
 */
export function Heat({ score, children }: { score: number; children: ReactNode }) {
  const depth = { "--depth": `${Math.round(4 + 26 * score ** 4)}%` };
  return (
    <span className="heat" style={depth as object}>
      {children}
    </span>
  );
}
