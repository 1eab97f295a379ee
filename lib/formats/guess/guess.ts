import type { Picks } from "../entries/types";
import { toStorable } from "../parsing/text";
import type { HowRead } from "./how-read";
import type { Sample } from "./samples";

/** How a set of files was read, to be shown before anything is stored or scored. */
export interface Guess {
  formats: { format: string; place: string; documents: number }[];
  /** The keys or columns that named documents. Where there is none, a file's name did. */
  nameKeys: string[];
  /** What was dropped from names to make them fit, in words. */
  dropped: string | null;
  sample: Sample | null;
  /** Keys and columns that are not scored. */
  passedOver: string[];
  guessedColumns: string[];
  /** What else each pick could be. */
  choices: Record<keyof Picks, string[]>;
}

export const MAX_PLACES = 10;
const MAX_NAMES = 30;

/** The first few, once each. */
export const firstNames = (names: string[]) =>
  [...new Set(names)].slice(0, MAX_NAMES).map((name) => toStorable(name.slice(0, 200)));

function formatsOf(documents: HowRead[]): Guess["formats"] {
  const formats = new Map<string, Guess["formats"][number]>();
  for (const { format, place } of documents) {
    const key = `${format}\n${place}`;
    if (!formats.has(key)) formats.set(key, { format, place: toStorable(place), documents: 0 });
    formats.get(key)!.documents++;
  }
  return [...formats.values()].sort((a, b) => b.documents - a.documents).slice(0, MAX_PLACES);
}

interface AboutFiles {
  dropped?: string;
  outside?: string;
  idKeys?: string[];
  folders?: string[];
}

export function guessOf(
  documents: HowRead[],
  { dropped, outside, idKeys = [], folders = [] }: AboutFiles,
): Guess {
  const all = (names: (document: HowRead) => string[] | string | undefined) =>
    firstNames(documents.flatMap((document) => names(document) ?? []));
  const nameKeys = all(({ nameKey }) => nameKey || undefined);
  return {
    formats: formatsOf(documents),
    nameKeys,
    dropped: dropped ? toStorable(dropped) : null,
    sample: documents.find(({ sample }) => sample?.values.length)?.sample ?? null,
    passedOver: [...all(({ passedOver }) => passedOver), ...firstNames(outside ? [outside] : [])],
    guessedColumns: all(({ guessedColumns }) => guessedColumns),
    choices: {
      answerPath: all(({ otherPlaces }) => otherPlaces),
      idKey: firstNames(idKeys.filter((key) => !nameKeys.includes(key))),
      folder: firstNames(folders),
    },
  };
}
