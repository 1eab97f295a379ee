import { byKeys, type Matcher } from "../column";
import { readDate } from "./dates";
import { foldCase } from "../text/fold";

/** Normalizers see text whose dates and white space are already folded. An empty key is no key. */
function byTextKeys(keysOf: (text: string) => (string | undefined)[]): Matcher {
  return byKeys((value) =>
    typeof value === "string" ? keysOf(value).flatMap((key) => key || []) : undefined,
  );
}

function lenientDates(text: string): (string | undefined)[] {
  const joined = text.replace(/^(\D*\d.*?)\b(19|20) (\d\d)\b/, "$1$2$3");
  const centuries = [text, joined].flatMap((form) => {
    const [, start, year] = /^(\D*\d.*[ ,/-])(\d\d)$/.exec(form) ?? [];
    return start ? [`${start}19${year}`, `${start}20${year}`] : [];
  });
  return [text, joined, ...centuries].map(readDate);
}

const BY_NAME: Record<string, Matcher> = {
  case_insensitive: byTextKeys((text) => [foldCase(text)]),
  optional_terminal_punctuation: byTextKeys((text) => [text.replace(/ ?[.,;:]$/, "")]),
  punctuation_spacing: byTextKeys((text) => [text.replace(/ ?([.,;:]) ?/g, "$1")]),
  null_equals_false: byKeys((value) =>
    value === null || value === false ? ["unticked"] : undefined,
  ),
  phone_digits: byTextKeys((text) => [
    [...text.replace(/\P{Nd}{1,1000}/gu, "").slice(-20)].slice(-10).join(""),
  ]),
  lenient_date: byTextKeys((text) => (text.length <= 60 ? lenientDates(text) : [])),
};

export const NORMALIZERS: ReadonlyMap<string, Matcher> = new Map(
  Object.entries(BY_NAME).map(([name, matcher]) => [name, { ...matcher, name }]),
);
