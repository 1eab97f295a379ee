import type { Matcher } from "../column";
import { isNumber, isObject, own, type Json, type JsonObject } from "../json";
import type { Branch } from "../schema/resolve";
import { foldAccents, foldCase } from "../text/fold";
import { isBlank } from "./blank";
import { readMeaning, sameMeaning, type Meaning } from "./semantic/meaning";

const ENOUGH_CHARACTERS = 12;
const ENOUGH_SHARE = 0.25;

interface TextForm {
  text: string;
  letters: string;
  numbers: Set<string>;
  meaning?: Meaning;
}

interface RecordForm {
  texts: string[];
  numbers: string[];
  longest: number;
}

function lettersOf(text: string): string {
  return foldCase(foldAccents(text)).replace(/[^\p{L}\p{N}]{1,1000}/gu, "");
}

function leavesOf(value: Json | undefined): Json[] {
  if (isBlank(value)) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [value];
}

function readText(text: string): TextForm {
  const numbers = text.match(/\d+(?:\.\d+){0,99}/g) ?? [];
  const grouped = text.match(/(?<![\d,])\d{1,3}(?:,\d{3}){1,99}(?:\.\d+)?(?!\d)/g) ?? [];
  const values = [...numbers, ...grouped].map((number) =>
    number.replaceAll(",", "").replace(/^(\d+)(?:\.0+|(\.\d*[1-9])0+)$/, "$1$2"),
  );
  return { text, letters: lettersOf(text), numbers: new Set(values) };
}

function readRecord(record: JsonObject, { required, propertyNames }: Branch): RecordForm | undefined {
  const values = (required.length ? required : propertyNames).map((key) => leavesOf(own(record, key)));
  if (required.length && values.some((leaves) => !leaves.length)) return undefined;
  const leaves = values.flat();
  const numbers = leaves.filter(isNumber).map((number) => String(number).replace("-", ""));
  const texts = leaves.filter((leaf) => !isNumber(leaf)).map((leaf) => lettersOf(String(leaf)));
  if (!leaves.length || texts.includes("")) return undefined;
  return { texts, numbers, longest: [...texts, ...numbers].reduce((most, text) => Math.max(most, text.length), 0) };
}

/** For gold that holds text where the schema asks for a record: the record's values must occur in the text. */
export function textForRecord(record: Branch): Matcher<TextForm | RecordForm> {
  const meaningOf = (form: TextForm) => (form.meaning ??= readMeaning(form.text));
  return {
    prepare: (value) =>
      isObject(value) ? readRecord(value, record) : typeof value === "string" ? readText(value) : undefined,
    matches(gold, predicted, work) {
      if (!("letters" in gold)) return false;
      if ("letters" in predicted) return sameMeaning(meaningOf(gold), meaningOf(predicted), work);
      work.steps += gold.letters.length >> 4;
      return (
        predicted.longest >= Math.min(ENOUGH_CHARACTERS, ENOUGH_SHARE * gold.letters.length) &&
        predicted.numbers.every((number) => gold.numbers.has(number)) &&
        predicted.texts.every((text) => gold.letters.includes(text))
      );
    },
  };
}
