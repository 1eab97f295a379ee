import { saltOf } from "@/lib/scoring";

/** From the name alone, so that a system keeps its colour on every chart. */
export function colourOf(system: string): string {
  const hash = saltOf(system);
  return `oklch(calc(var(--series-lightness) + ${(((hash >> 12) % 3) - 1) * 0.06}) 0.14 ${hash % 360})`;
}

export function Swatch({ system }: { system: string }) {
  return (
    <span
      aria-hidden
      className="mr-1.5 inline-block size-2 shrink-0 rounded-full"
      style={{ background: colourOf(system) }}
    />
  );
}
