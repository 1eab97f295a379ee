import { foldAccents } from "../../text/fold";
import type { Subject } from "./subject";
import { GENERATIONS, HONOURS, isCommonWord, NOT_PERSONAL, TITLES } from "./vocabulary";

export interface PersonalName {
  title?: string;
  given: string[];
  family: string;
  generation?: string;
  /** Its initials belong together, as in "J.-P." or "PK", so that none of them may go. */
  bound: boolean;
  /** It may as well name a thing, in which order counts and a letter is a label. */
  doubtful: boolean;
  /** Its family name may come first: the field holds people, or capitals mark that name. */
  turns: boolean;
  /** It may be a company's, so no word of it may shrink or go. */
  whole: boolean;
}

const PARTICLES = /\b(van|von|der|den|de|del|della|di|da|la|le|bin|al) (?=\p{L})/giu;

/**
 * The ways to read "Maria T. Alvarez", "Alvarez, Maria T." or "Alvarez MT" as a name. Anything else
 * has none.
 */
export function readNames(source: string, subject?: Subject): PersonalName[] {
  if (source.length > 60 || (subject && subject !== "person" && subject !== "party")) return [];
  if (/\d/.test(source)) return [];
  const text = foldAccents(source)
    .trim()
    .replace(/\bPh\.? ?D\b|(?<=, )M\.D\b/gi, (honour) => honour.replace(/\W/g, ""));
  if (!/^\p{L}[\p{L} .,'’-]+$/u.test(text)) return [];
  // "Al" may be a particle or a first name, "Jean-Luc" one name or two, and "LI" a name or
  // initials.
  const readings = new Set([
    text,
    text.replace(PARTICLES, "$1"),
    text.replace(/(?<=^\p{L}+)-(?=\p{L}+ )/u, " "),
  ]);
  const names = [...readings].map((reading) => readName(reading, /\.-/.test(text)));
  const dotted = text.replace(
    /^\p{Lu}{2,3}(?= \p{Lu}\p{Ll})|(?<=\p{Ll},? )\p{Lu}{2,3}$|(?<= )\p{Lu}$/u,
    (run) => run.replace(/./g, "$&."),
  );
  if (dotted !== text) names.push(readName(dotted, true));
  const turns = subject === "person" || (/\p{Lu}{2}/u.test(text) && /\p{Ll}/u.test(text));
  const whole = subject === "party";
  return names.filter((name) => !!name).map((name) => Object.assign(name, { turns, whole }));
}

function readName(text: string, bound: boolean): Omit<PersonalName, "turns" | "whole"> | undefined {
  let title: string | undefined;
  let generation: string | undefined;
  const parts = text
    .replace(/^([^,.]{2,}?) ((?:\p{Lu}\. ?)+)$/u, "$1, $2")
    .toLowerCase()
    .replace(/['’-]/g, "")
    .split(",")
    .filter((part, at) => at === 0 || !HONOURS.has(part.replace(/[ .]/g, "")))
    .map((part) =>
      part.split(/[ .]+/).filter((word) => {
        if (TITLES.has(word)) title = word.slice(0, 4);
        else if (GENERATIONS.has(word)) generation = word;
        else return word !== "";
      }),
    )
    .filter((part) => part.length);
  const given = ([] as string[]).concat(...parts.reverse());
  const family = given.pop();
  if (parts.length > 2 || !family || family.length < 2 || given.length < 1 || given.length > 3)
    return undefined;
  const words = [...given, family];
  if (words.some((word) => NOT_PERSONAL.has(word))) return undefined;
  return {
    title,
    generation,
    given,
    family,
    bound,
    doubtful: !/[.,]/.test(text) && words.some(isCommonWord),
  };
}

/** In a script without case, one character is a whole name. */
const isInitial = (word: string) => /^\p{Ll}$/u.test(word);

function agree(a: string, b: string): boolean {
  return a === b || (isInitial(a) && b.startsWith(a)) || (isInitial(b) && a.startsWith(b));
}

/**
 * A first name may shrink to its initial, a middle initial may go, and the family name may come
 * first.
 */
export function sameName(a: PersonalName, b: PersonalName): boolean {
  if (a.generation !== b.generation || (a.title && b.title && a.title !== b.title)) return false;
  if (a.family !== b.family) {
    const [one, other] = [a, b].map(({ given, family }) => ` ${given.join(" ")} ${family}`) as [
      string,
      string,
    ];
    return (
      (a.turns || b.turns) &&
      !a.doubtful &&
      !b.doubtful &&
      one.length === other.length &&
      `${one}${one} `.includes(`${other} `)
    );
  }
  if (a.whole) return a.given.join(" ") === b.given.join(" ");
  const [shorter, longer] = a.given.length <= b.given.length ? [a, b] : [b, a];
  return longer.given.every((word, at) =>
    at < shorter.given.length
      ? agree(word, shorter.given[at]!)
      : isInitial(word) && !longer.bound && !longer.doubtful,
  );
}

export function nameBuckets({ given, family }: PersonalName): string[] {
  return [`name ${given[0]![0]} ${family}`, `words ${[...given, family].sort().join(" ")}`];
}
