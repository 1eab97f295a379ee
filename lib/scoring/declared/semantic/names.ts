import { foldAccents } from "../../text/fold";
import { GENERATIONS, HONOURS, NOT_PERSONAL, TITLES } from "./vocabulary";

export interface PersonalName {
  title?: string;
  given: string[];
  family: string;
  generation?: string;
  /** Its initials belong together, as in "J.-P." or "PK", so that none of them may go. */
  bound: boolean;
}

const PARTICLES = /\b(van|von|der|den|de|del|della|di|da|la|le|bin|al) (?=\p{L})/giu;

/** The ways to read "Maria T. Alvarez", "Alvarez, Maria T." or "Alvarez MT" as a name. Anything else has none. */
export function readNames(source: string): PersonalName[] {
  if (source.length > 60) return [];
  const text = foldAccents(source)
    .trim()
    .replace(/\bPh\.? ?D\b|(?<=, )M\.D\b/gi, (honour) => honour.replace(/\W/g, ""));
  if (!/^\p{L}[\p{L} .,'’-]+$/u.test(text) || /^A /.test(text)) return [];
  // "Al" may be a particle or a first name, "Jean-Luc" one name or two, and "LI" a name or initials.
  const readings = new Set([text, text.replace(PARTICLES, "$1"), text.replace(/(?<=^\p{L}+)-(?=\p{L}+ )/u, " ")]);
  const names = [...readings].map((reading) => readName(reading, /\.-/.test(text)));
  const dotted = text.replace(/^\p{Lu}{2,3}(?= \p{Lu}\p{Ll})|(?<=\p{Ll},? )\p{Lu}{2,3}$/u, (run) =>
    run.replace(/./g, "$&."),
  );
  if (dotted !== text) names.push(readName(dotted, true));
  return names.filter((name) => name !== undefined);
}

function readName(text: string, bound: boolean): PersonalName | undefined {
  const name: Partial<PersonalName> = {};
  const parts = text
    .replace(/^([^,.]{2,}?) ((?:\p{Lu}\. ?)+)$/u, "$1, $2")
    .toLowerCase()
    .replace(/['’-]/g, "")
    .split(",")
    .filter((part, at) => at === 0 || !HONOURS.has(part.replace(/[ .]/g, "")))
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
  return [...given, family].some((word) => NOT_PERSONAL.has(word)) ? undefined : { ...name, given, family, bound };
}

function agree(a: string, b: string): boolean {
  return a === b || (a.length === 1 && b.startsWith(a)) || (b.length === 1 && a.startsWith(b));
}

/** A first name may shrink to its initial, a middle initial may go, and a name of two words may be turned round. */
export function sameName(a: PersonalName, b: PersonalName): boolean {
  if (a.generation !== b.generation || (a.title && b.title && a.title !== b.title)) return false;
  if (a.family !== b.family) return a.given.join(" ") === b.family && b.given.join(" ") === a.family;
  const [shorter, longer] = a.given.length <= b.given.length ? [a, b] : [b, a];
  return longer.given.every((word, at) =>
    at < shorter.given.length ? agree(word, shorter.given[at]!) : word.length === 1 && !longer.bound,
  );
}

export function nameBuckets({ given, family }: PersonalName): string[] {
  return [
    `name ${[given[0]![0], family].join(" ")}`,
    ...(given.length === 1 ? [`pair ${[given[0], family].sort().join(" ")}`] : []),
  ];
}
