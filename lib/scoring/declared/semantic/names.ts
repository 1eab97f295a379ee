import { foldAccents } from "../../text/fold";
import { GENERATIONS, NOT_PERSONAL, TITLES } from "./vocabulary";

export interface PersonalName {
  title?: string;
  given: string[];
  family: string;
  generation?: string;
}

const PARTICLES = /\b(van|von|der|den|de|del|della|di|da|la|le|bin|al) (?=\p{L})/giu;

/** Reads "Maria T. Alvarez", "Alvarez, Maria T." or "Alvarez M.T.". Anything else is no name. */
export function readName(source: string): PersonalName | undefined {
  if (source.length > 60) return undefined;
  const text = foldAccents(source).trim();
  if (!/^\p{L}[\p{L} .,'’-]+$/u.test(text) || /^A /.test(text)) return undefined;
  const name: Partial<PersonalName> = {};
  const parts = text
    .replace(PARTICLES, "$1")
    .replace(/^([^,.]{2,}?) ((?:\p{Lu}\. ?)+)$/u, "$1, $2")
    .toLowerCase()
    .replace(/['’-]/g, "")
    .split(",")
    .map((part) =>
      part.split(/[ .]+/).filter((word) => {
        if (TITLES.has(word)) name.title = word.slice(0, 4);
        else if (GENERATIONS.has(word)) name.generation = word;
        else return word !== "";
      }),
    )
    .filter((part) => part.length);
  const given = parts.reverse().flat();
  const family = given.pop();
  if (parts.length > 2 || !family || family.length < 2 || given.length < 1 || given.length > 3) return undefined;
  return [...given, family].some((word) => NOT_PERSONAL.has(word)) ? undefined : { ...name, given, family };
}

function agree(a: string, b: string): boolean {
  return a === b || (a.length === 1 && b.startsWith(a)) || (b.length === 1 && a.startsWith(b));
}

/** A first name may shrink to its initial, a middle initial may go, and a name of two words may be turned round. */
export function sameName(a: PersonalName, b: PersonalName): boolean {
  if (a.generation !== b.generation || (a.title && b.title && a.title !== b.title)) return false;
  if (a.family !== b.family) return a.given.join(" ") === b.family && b.given.join(" ") === a.family;
  const [shorter, longer] = a.given.length <= b.given.length ? [a.given, b.given] : [b.given, a.given];
  return longer.every((word, at) => (at < shorter.length ? agree(word, shorter[at]!) : word.length === 1));
}

export function nameBuckets({ given, family }: PersonalName): string[] {
  return [
    `name ${[given[0]![0], family].join(" ")}`,
    ...(given.length === 1 ? [`pair ${[given[0], family].sort().join(" ")}`] : []),
  ];
}
