import type { Matcher } from "../column";
import { readSum } from "../values/number";

interface Forms {
  text: unknown;
  number: unknown;
  currency: string | undefined;
}

/**
 * For text in a field that takes a number too, as a decimal type's schema does: a sum may match as
 * text or as its number.
 */
export function asTextOrNumber(texts: Matcher, numbers: Matcher): Matcher {
  const either: Matcher<Forms> = {
    prepare(value) {
      const sum = typeof value === "string" ? readSum(value) : undefined;
      // A leading zero marks an identifier.
      const number = sum && /^0\d/.test(sum.digits) ? undefined : numbers.prepare(value);
      const text = texts.prepare(value);
      return text === undefined ? undefined : { text, number, currency: sum?.currency };
    },
    matches(gold, predicted, work) {
      if (gold.number === undefined || predicted.number === undefined)
        return texts.matches(gold.text, predicted.text, work);
      const currency = gold.currency ?? predicted.currency;
      return (
        currency === (predicted.currency ?? currency) &&
        numbers.matches(gold.number, predicted.number, work)
      );
    },
    buckets:
      numbers.buckets &&
      (({ text, number }, side) => [
        ...texts.buckets!(text, side),
        ...(number === undefined ? [] : numbers.buckets!(number, side)),
      ]),
  };
  return either;
}
