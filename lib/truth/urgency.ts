export interface Urgency {
  isReported: boolean;
  isDecisive: boolean;
  weight: number;
}

/** People's reports come first, then what could change the winner, then the weightiest. */
export function byUrgency(a: Urgency, b: Urgency): number {
  return (
    Number(b.isReported) - Number(a.isReported) ||
    Number(b.isDecisive) - Number(a.isDecisive) ||
    b.weight - a.weight
  );
}
