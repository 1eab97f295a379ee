// Tools add their own words to every name: bill_1 comes back as bill_1_ocr_acme_predicted.

import { loose } from "../disk/paths";

export interface Affixes {
  start: string;
  end: string;
}

export interface AffixFit {
  /** The id that each name stands for. */
  ids: Map<string, string>;
  /** What was dropped from the names, or else from the ids. */
  dropped: Affixes[];
}

const MAX_WORDS = 24;
const WORD = /[\p{L}\p{M}]+|\p{N}+/gu;

/** A name is cut only between words and numbers, so that bill_10 is never bill_1 and a 0. */
function* cutsOf(name: string): Iterable<Affixes & { core: string }> {
  const words = [...name.matchAll(WORD)];
  if (words.length > MAX_WORDS) return;
  const starts = new Set([0, ...words.map(({ index }) => index)]);
  const ends = new Set([name.length, ...words.map(({ 0: word, index }) => index + word.length)]);
  for (const from of starts)
    for (const to of ends)
      if (from < to)
        yield { start: name.slice(0, from), core: name.slice(from, to), end: name.slice(to) };
}

const lengthOf = ({ start, end }: Affixes) => start.length + end.length;

/**
 * Names with the same start and ending are a family, which fits its ids one to one. A run may have
 * a second family, such as a file of metadata for each document, and a few stray files.
 */
function fitFamilies(names: string[], idsByCore: Map<string, string>): AffixFit | undefined {
  const families = new Map<string, Affixes & { ids: Map<string, string> }>();
  for (const name of names)
    for (const { start, core, end } of cutsOf(name)) {
      const id = idsByCore.get(loose(core));
      if (id === undefined) continue;
      const key = loose(`${start}\n${end}`);
      if (!families.has(key)) families.set(key, { start, end, ids: new Map() });
      families.get(key)!.ids.set(name, id);
    }
  const ranked = [...families.values()].sort(
    (a, b) => b.ids.size - a.ids.size || lengthOf(a) - lengthOf(b),
  );
  const least = Math.max(Math.min(2, names.length), (ranked[0]?.ids.size ?? 0) / 2);
  const fit: AffixFit = { ids: new Map(), dropped: [] };
  for (const { start, end, ids } of ranked) {
    if (ids.size < least || [...ids.keys()].some((name) => fit.ids.has(name))) continue;
    for (const [name, id] of ids) fit.ids.set(name, id);
    fit.dropped.push({ start, end });
  }
  return fit.ids.size && fit.ids.size >= names.length / 2 ? fit : undefined;
}

/** The longest ending, and the longest start, that all of several ids share. */
function sharedBy(ids: string[]): Affixes[] {
  if (ids.length < 2) return [];
  const cuts = [...cutsOf(ids[0]!)].filter(lengthOf).sort((a, b) => lengthOf(b) - lengthOf(a));
  const isShared = ({ start, end }: Affixes) =>
    ids.every((id) => id.startsWith(start) && id.endsWith(end) && id.length > (start + end).length);
  return [
    cuts.find((cut) => !cut.start && isShared(cut)),
    cuts.find((cut) => !cut.end && isShared(cut)),
  ].flatMap((cut) => (cut ? { start: cut.start, end: cut.end } : []));
}

/** Fits names to ids by dropping a start or an ending that they share. */
export function fitByAffixes(names: string[], ids: string[]): AffixFit | undefined {
  const distinct = [...new Set(names)];
  const whole = fitFamilies(distinct, new Map(ids.map((id) => [loose(id), id])));
  if (whole) return whole;
  for (const { start, end } of sharedBy(ids)) {
    const cores = ids.map(
      (id) => [loose(id.slice(start.length, id.length - end.length)), id] as const,
    );
    const fit = fitFamilies(distinct, new Map(cores));
    // With another start on both sides, invoice_1 would be taken for receipt_1.
    if (!fit || (start && fit.dropped.some((each) => each.start))) continue;
    return { ids: fit.ids, dropped: [...fit.dropped.filter(lengthOf), { start, end }] };
  }
}

export function describeAffixes(dropped: Affixes[]): string {
  const parts = dropped.flatMap(({ start, end }) => [
    ...(start ? [`the start \`${start}\``] : []),
    ...(end ? [`the ending \`${end}\``] : []),
  ]);
  return [...new Set(parts)].join(" or ");
}
