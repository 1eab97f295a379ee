import type { Verdict } from "@/lib/scoring";

export const VERDICT_STYLES: Record<Verdict, { icon: string; text: string; fill: string }> = {
  correct: { icon: "✓", text: "text-good", fill: "bg-good" },
  wrong: { icon: "✗", text: "text-bad", fill: "bg-bad" },
  omitted: { icon: "−", text: "text-warn", fill: "bg-warn" },
  hallucinated: { icon: "+", text: "text-odd", fill: "bg-odd" },
};

export function VerdictLabel({ verdict }: { verdict: Verdict }) {
  const { icon, text } = VERDICT_STYLES[verdict];
  return (
    <span className={`font-sans font-medium whitespace-nowrap ${text}`}>
      <span aria-hidden>{icon}</span> {verdict}
    </span>
  );
}
