export interface Urgency {
  isReported: boolean;
  isDrawn: boolean;
  weight: number;
}

/** People's reports come first, then the question that was drawn, then the weightiest. */
export function byUrgency(a: Urgency, b: Urgency): number {
  return (
    Number(b.isReported) - Number(a.isReported) ||
    Number(b.isDrawn) - Number(a.isDrawn) ||
    b.weight - a.weight
  );
}
