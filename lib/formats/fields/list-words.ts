// The words that people use in a sheet that lists fields.
import { readNumber } from "../../scoring";
import { wordsOf } from "../entries/key-names";
import { keyOfName, type FieldType } from "./rows";

export type Role =
  | ("name" | "type" | "description" | "repeats" | "section" | "choices" | "example" | "kind")
  /** A column that only a sheet of answers has. */
  | "answer";

const phraseOf = (text: string) => wordsOf(text).join(" ");

const FIELD =
  "(fields?|attributes?|columns?|data (points?|elements?|items?)|propert(y|ies)|variables?)";

/** A heading that can only mean a field's name, unlike "Name" or "Item". */
const NAMES_FIELDS = new RegExp(
  `^((name of (the )?|data |output |required |our )?${FIELD}( (names?|labels?|titles?|list|needed|wanted|required|to \\w+|we \\w+))?|what (to|we) (extract|capture|need|want)( to \\w+)?)$`,
);

/** The first that fits a heading counts. */
const ROLES: [Role, RegExp][] = [
  ["name", NAMES_FIELDS],
  ["kind", /^((document|doc|form) (types?|kinds?|class|category)|(type|kind) of (document|form))$/],
  [
    "choices",
    /\b(options|choices|enum|pick ?list)\b|\b(allowed|possible|valid|permitted) values?$/,
  ],
  ["example", /\b(examples?|samples?|e g)\b/],
  ["answer", /^(file( ?name)?|values?|answers?|expected( \w+)?|correct( \w+)?|ground truth|gold)$/],
  [
    "repeats",
    /\b(repeat\w*|multiple|multi|recurring|occurs|cardinality|lines?|per (row|item))\b|^(is )?(a )?(list|array)$/,
  ],
  ["type", /\b(types?|datatype|format|kind)\b/],
  [
    "section",
    /^(field )?(section|group|table|level|scope|category|belongs to|part of|parent|area)( name)?$/,
  ],
  [
    "description",
    /\b(desc|descriptions?|definitions?|notes?|comments?|meaning|means|instructions?|details?|explanation|guidance|hints?|remarks?|rules?|where|what|how)\b/,
  ],
  ["name", /^(names?|labels?|keys?|items?|elements?|data|information|headings?)$/],
];

export function roleOfHeading(heading: string): Role | undefined {
  const phrase = phraseOf(heading);
  return phrase.length > 60 ? undefined : ROLES.find(([, words]) => words.test(phrase))?.[0];
}

export const namesFields = (heading: string) => NAMES_FIELDS.test(phraseOf(heading));

/** For a file or a tab. */
export const isListName = (name: string) => /\b(fields?|schema|dictionary)\b/.test(phraseOf(name));

const TYPES: [FieldType, RegExp][] = [
  ["boolean", /\b(bool(ean)?|yes (or )?no|y n|true (or )?false|t f|check ?box|tick ?box|flag)\b/],
  ["choice", /\b(enum|choices?|one of|options?|drop ?down|pick ?list|select|category)\b/],
  ["numbers", /^(list|array) of (numbers|amounts|integers)/],
  ["texts", /^(list|array) of (texts?|strings?|names|codes|words)|^(text|string) (list|array)/],
  ["table", /^(table|line items?|rows|repeating (group|section)|list|array)\b/],
  ["group", /^(group|object|section)$/],
  ["text", /\b(alpha ?numeric|phone|time ?stamp|date ?time|date and time)\b/],
  ["date", /\b(date|dd|yyyy)\b/],
  ["integer", /\b(int|integer|whole|count|year)\b/],
  [
    "number",
    /\b(numbers?|numeric|num|decimal|float|double|currency|money|monetary|amount|price|dollars?|usd|eur|gbp|percent(age)?|quantity|qty)\b/,
  ],
  [
    "text",
    /\b(text|string|str|n?varchar|char|free ?form|name|address|email|code|id|identifier|time|url|words?)\b/,
  ],
];

export function typeOfWords(cell: string): FieldType | undefined {
  if (/^[$€£%]$/.test(cell)) return "number";
  const phrase = phraseOf(cell);
  return TYPES.find(([, words]) => words.test(phrase))?.[0];
}

/** Digits under such a name are a code, in which a leading zero counts. */
export const namesACode = (key: string) =>
  /(^| )(id|no|nr|num|number|code|zip|postcode|phone|iban|sku|ref|reference)$/.test(phraseOf(key));

/** Where no type is given. Text is the safe guess, since anything printed is one. */
export function likelyType(name: string, example: string): FieldType {
  const phrase = phraseOf(keyOfName(name));
  if (/\b(date|dob)\b/.test(phrase)) return "date";
  if (namesACode(phrase)) return "text";
  if (example)
    return !/^0\d/.test(example) && readNumber(example) !== undefined ? "number" : "text";
  const isAmount =
    /\b(amount|total|subtotal|price|cost|balance|quantity|qty|charges?|fees?)( (due|paid|billed))?$/;
  return isAmount.test(phrase) ? "number" : "text";
}

/** "Line items", "Service lines" or "Repeats for each row". */
export const saysRepeats = (text: string) =>
  /\b(lines?|items?|rows?|table|repeat\w*|multiple|many)\b/.test(phraseOf(text)) && !saysOnce(text);

/** "No", "Once" or "Header". */
export const saysOnce = (text: string) =>
  /^(|n|no|not|non|false|0|once|one|single|none|n a|header|head|document|doc|top|summary|footer)( |$)/.test(
    phraseOf(text),
  ) && !/[✓✔☑]/.test(text);

export const saysYes = (text: string) => /^(y|yes|true|1|x)\b|^[✓✔☑]/i.test(text);

/** Such words say that a field repeats, but give its table no name. */
export const isPlainRepeat = (text: string) =>
  /^((is|a|per|each|every|for|the|one|lines?|items?|rows?|table|level|details?|repeat\w*|multiple|many|fields?|columns?)( |$))*$/.test(
    phraseOf(text),
  );

/** What tells one sheet or folder from another: "Invoice fields v2" and "invoices" give `invoice`. */
export const kindWords = (name: string) =>
  wordsOf(name)
    .filter(
      (word) =>
        !/^(fields?|schema|list|to|of|for|extract|our|sheet\d*|tab\d*|header|v?\d+|final|gold|answers?|expected)$/.test(
          word,
        ),
    )
    .map((word) => word.replace(/ies$/, "y").replace(/(?<=[^s])s$/, ""));
