import { words } from "./vocabulary";

/**
 * What a field holds, as far as its schema says. A thing's name has no initials and a fixed order,
 * a party may be a company and so has no initials either, and in a code 3.10 is not 3.1. A
 * quantity may have any currency's mark, and a date any form.
 */
export const SUBJECTS = ["person", "party", "thing", "code", "quantity", "date"] as const;

export type Subject = (typeof SUBJECTS)[number];

const NOUNS: [Subject, Set<string>][] = [
  [
    "person",
    words(`person people individual author employee patient contact signer signatory athlete swimmer
    candidate student doctor physician officer director ceo cfo manager attorney judge inventor
    passenger guest driver player speaker editor representative`),
  ],
  [
    "thing",
    words(`company organization organisation org business corporation firm entity institution bank
    employer vendor supplier manufacturer merchant issuer arranger insurer carrier
    publisher agency affiliation university school hospital fund brand product team club store shop
    hotel airline venue city country place location address street route title skill`),
  ],
  ["party", words("party borrower lender guarantor creditor debtor")],
  [
    "code",
    words("version release revision code sku id identifier section clause firmware iban vin isbn"),
  ],
];
/** These name a subject only at the end of a key: `order_number`, but not `number_of_orders`. */
const ENDINGS: [Subject, Set<string>][] = [
  ["code", words("number no num nr account acct ref serial")],
  ["quantity", words("amount total subtotal price cost fee tax balance premium quantity qty rate")],
  ["date", words("date dob")],
];
/** In a description, "number" alone may as well be a count or the type that is asked for. */
const NUMBERED =
  /\b(?:account|batch|case|claim|contract|document|invoice|item|lot|model|order|part|policy|receipt|reference|registration|serial|tracking) (?:number\b|no\.)/i;

function subjectOfWord(word: string, nouns = NOUNS): Subject | undefined {
  const singular = word.replace(/ies$/, "y").replace(/(?<!s)s$/, "");
  return nouns.find(([, each]) => each.has(singular))?.[0];
}

function wordsIn(text: string): string[] {
  const parted = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return parted.match(/[a-z]+/g) ?? [];
}

const subjectsIn = (text: string) => wordsIn(text).flatMap((word) => subjectOfWord(word) ?? []);

/** The field's own key decides, then its description, then the keys above it. */
export function subjectOf(field: string, description: string): Subject | undefined {
  // A key ends in what it names, as in `author_affiliation`. A description starts with it.
  const keys = field.split(".").reverse();
  const ending = subjectOfWord(wordsIn(keys[0]!).at(-1) ?? "", ENDINGS);
  const [own, ...above] = keys.map((key) => subjectsIn(key).at(-1));
  const described = subjectsIn(description.replace(NUMBERED, "code"));
  const mayBeThing = /\bor\b|\//.test(description) && described.includes("thing");
  return ending ?? own ?? (mayBeThing ? "thing" : described[0]) ?? above.find(Boolean);
}
