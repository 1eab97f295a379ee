import { words } from "./vocabulary";

/**
 * What a field holds, as far as its schema says. A thing's name has no initials and a fixed order,
 * a party may be a company and so has no initials either, and in a code 3.10 is not 3.1.
 */
export type Subject = "person" | "party" | "thing" | "code";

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
  ["code", words("version release revision code sku id identifier section clause firmware")],
];

function subjectOfWord(word: string): Subject | undefined {
  const singular = word.replace(/ies$/, "y").replace(/(?<!s)s$/, "");
  return NOUNS.find(([, nouns]) => nouns.has(singular))?.[0];
}

function subjectsIn(text: string): Subject[] {
  const parted = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return (parted.match(/[a-z]+/g) ?? []).flatMap((word) => subjectOfWord(word) ?? []);
}

/** The field's own key decides, then its description, then the keys above it. */
export function subjectOf(field: string, description: string): Subject | undefined {
  // A key ends in what it names, as in `author_affiliation`. A description starts with it.
  const [own, ...above] = field
    .split(".")
    .reverse()
    .map((key) => subjectsIn(key).at(-1));
  const described = subjectsIn(description);
  const mayBeThing = /\bor\b|\//.test(description) && described.includes("thing");
  return own ?? (mayBeThing ? "thing" : described[0]) ?? above.find(Boolean);
}
