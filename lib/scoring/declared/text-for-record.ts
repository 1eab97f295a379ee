import { isNumber, isObject, own, type Json, type JsonObject } from "../../json/value";
import type { Matcher } from "../column";
import type { Branch } from "../schema/resolve";
import { foldAccents, foldCase } from "../text/fold";
import { isBlank } from "./blank";
import { readMeaning, sameMeaning, type Meaning } from "./semantic/meaning";

const ENOUGH_CHARACTERS = 12;
const ENOUGH_SHARE = 0.25;

interface TextForm {
  text: string;
  letters: string;
  /** The places in `letters` that lie between two digits of one number. */
  insideNumbers: Set<number>;
  numbers: Set<string>;
  meaning?: Meaning;
}

interface RecordForm {
  texts: string[];
  numbers: string[];
  longest: number;
}

const wordsOf = (text: string) => foldCase(foldAccents(text)).split(/[^\p{L}\p{N}]{1,1000}/u);

function insideNumbers(words: string[]): Set<number> {
  const places = new Set<number>();
  let start = 0;
  for (const word of words) {
    for (const { index } of word.matchAll(/(?<=\d)\d/g)) places.add(start + index);
    start += word.length;
  }
  return places;
}

function occursIn({ letters, insideNumbers }: TextForm, text: string): boolean {
  for (let at = letters.indexOf(text); at >= 0; at = letters.indexOf(text, at + 1))
    if (!insideNumbers.has(at) && !insideNumbers.has(at + text.length)) return true;
  return false;
}

function leavesOf(value: Json | undefined): Json[] {
  if (isBlank(value)) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [value];
}

function readText(text: string): TextForm {
  // With two points or more it is a date or a version, and each part is a number.
  const numbers = (text.match(/\d+(?:\.\d+){0,99}/g) ?? []).flatMap((each) =>
    /\.\d+\./.test(each) ? each.split(".") : each,
  );
  const grouped = text.match(/(?<![\d,])\d{1,3}(?:,\d{3}){1,99}(?:\.\d+)?(?!\d)/g) ?? [];
  const values = [...numbers, ...grouped].map((number) =>
    number.replaceAll(",", "").replace(/^(\d+)(?:\.0+|(\.\d*[1-9])0+)$/, "$1$2"),
  );
  const words = wordsOf(text);
  return {
    text,
    letters: words.join(""),
    insideNumbers: insideNumbers(words),
    numbers: new Set(values),
  };
}

function readRecord(
  record: JsonObject,
  { required, propertyNames }: Branch,
): RecordForm | undefined {
  const values = (required.length ? required : propertyNames).map((key) =>
    leavesOf(own(record, key)),
  );
  if (required.length && values.some((leaves) => !leaves.length)) return undefined;
  const leaves = values.flat();
  const numbers = leaves.filter(isNumber).map((number) => String(number).replace("-", ""));
  const texts = leaves
    .filter((leaf) => !isNumber(leaf))
    .map((leaf) => wordsOf(String(leaf)).join(""));
  if (!leaves.length || texts.includes("")) return undefined;
  return {
    texts,
    numbers,
    longest: [...texts, ...numbers].reduce((most, text) => Math.max(most, text.length), 0),
  };
}

/**
 * For gold that holds text where the schema asks for a record: the record's values must occur in
 * the text.
 */
export function textForRecord(record: Branch): Matcher<TextForm | RecordForm> {
  const meaningOf = (form: TextForm) => (form.meaning ??= readMeaning(form.text));
  return {
    prepare: (value) =>
      isObject(value)
        ? readRecord(value, record)
        : typeof value === "string"
          ? readText(value)
          : undefined,
    matches(gold, predicted, work) {
      if (!("letters" in gold)) return false;
      if ("letters" in predicted) return sameMeaning(meaningOf(gold), meaningOf(predicted), work);
      work.steps += gold.letters.length >> 4;
      return (
        predicted.longest >= Math.min(ENOUGH_CHARACTERS, ENOUGH_SHARE * gold.letters.length) &&
        predicted.numbers.every((number) => gold.numbers.has(number)) &&
        predicted.texts.every((text) => occursIn(gold, text))
      );
    },
  };
}
