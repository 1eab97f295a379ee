import type { Matcher } from "../../column";
import { isSimilar, toLetters, type Letters } from "../../text/similarity";
import { asText, numberParam, type Metric } from "./metric";

export const stringFuzzy: Metric = (params): Matcher<Letters> => {
  const threshold = numberParam(params, "threshold", 0.8);
  return {
    prepare(value) {
      const text = asText(value);
      return text === undefined
        ? undefined
        : toLetters(params.case_sensitive === true ? text : text.toLowerCase());
    },
    matches: (gold, predicted, work) => isSimilar(gold, predicted, threshold, work),
  };
};
