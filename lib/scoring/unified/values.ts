import { isObject, type Json } from "../../json/value";
import type { Matcher } from "../column";
import { foldSpace } from "../text/fold";
import { isSimilar, toLetters, type Letters } from "../text/similarity";
import { foldDate } from "./dates";

function foldDates(value: Json): Json {
  if (typeof value === "string") return foldDate(value);
  if (Array.isArray(value)) return value.map(foldDates);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, foldDates(child)]))
    : value;
}

/** Dates fold at any depth; white space only in a cell that is itself a string. */
export function normalizeValue(value: Json): Json {
  return typeof value === "string" ? foldSpace(foldDate(value)) : foldDates(value);
}

function fuzzyText(threshold: number): Matcher<Letters> {
  return {
    prepare(value) {
      if (typeof value !== "string") return undefined;
      // An unbounded repeat of a Unicode class overflows the engine's stack on a huge text.
      const words = value.toLowerCase().replace(/[^\p{L}\p{N}_]{1,1000}/gu, " ");
      return toLetters(words.replace(/ {2} */g, " ").trim());
    },
    matches: (gold, predicted, work) => isSimilar(gold, predicted, threshold, work),
  };
}

export const FUZZY_FIELDS: ReadonlyMap<string, Matcher> = new Map([
  ["description", fuzzyText(0.95)],
  ["court", fuzzyText(0.85)],
]);
