import type { Matcher } from "../../column";
import { meaningBuckets, readMeaning, sameMeaning, type Meaning } from "../semantic/meaning";
import { asText, type Metric } from "./metric";

export const stringSemantic: Metric = (_params, traits): Matcher<Meaning> => ({
  prepare(value) {
    const text = asText(value);
    return text === undefined ? undefined : readMeaning(text, traits);
  },
  matches: sameMeaning,
  buckets: meaningBuckets,
});
