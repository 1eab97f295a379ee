/** The points that no other beats on both cost and score, cheapest first. */
export function paretoFrontier<T extends { cost: number; score: number }>(points: T[]): T[] {
  const frontier: T[] = [];
  for (const point of [...points].sort((a, b) => a.cost - b.cost || b.score - a.score)) {
    const last = frontier.at(-1);
    if (
      !last ||
      point.score > last.score ||
      (point.score === last.score && point.cost === last.cost)
    )
      frontier.push(point);
  }
  return frontier;
}
