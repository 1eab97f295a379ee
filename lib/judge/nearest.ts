import { foldAccents, foldCase } from "../scoring";

function trigramsOf(text: string): Set<string> {
  const padded = `  ${foldCase(foldAccents(text)).replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const trigrams = new Set<string>();
  for (let at = 3; at <= padded.length; at++) trigrams.add(padded.slice(at - 3, at));
  return trigrams;
}

/**
 * For each target, the index of its nearest allowed candidate, or -1. Nearness is the Dice
 * coefficient of character trigrams, which forgives reordered words. A tie goes to the text that
 * sorts first, so order does not matter.
 */
export function nearest(
  targets: string[],
  candidates: string[],
  allowed: (target: number, candidate: number) => boolean,
): number[] {
  const holders = new Map<string, number[]>();
  const best = targets.map((text, target) => {
    const trigrams = trigramsOf(text);
    for (const trigram of trigrams) {
      if (!holders.has(trigram)) holders.set(trigram, []);
      holders.get(trigram)!.push(target);
    }
    return { size: trigrams.size, candidate: -1, nearness: -1 };
  });

  const shared = new Int32Array(targets.length);
  const seen = new Set<string>();
  candidates.forEach((text, candidate) => {
    if (seen.has(text)) return;
    seen.add(text);
    const trigrams = trigramsOf(text);
    shared.fill(0);
    for (const trigram of trigrams)
      for (const target of holders.get(trigram) ?? []) shared[target]!++;
    best.forEach((held, target) => {
      const nearness = (2 * shared[target]!) / (held.size + trigrams.size);
      const nearer =
        nearness > held.nearness ||
        (nearness === held.nearness && text < candidates[held.candidate]!);
      if (nearer && allowed(target, candidate)) Object.assign(held, { candidate, nearness });
    });
  });
  return best.map(({ candidate }) => candidate);
}
