import { count, percent, plural } from "../../display";
import { describeGuess, factIf, someNames, type Fact } from "../guess/describe";
import type { UploadCheck } from "./check";

export function describeCheck(check: UploadCheck): Fact[] {
  const { answered, broken, missing, missingIds, keys, withWrappedValues } = check;
  const foundIn = (documents: number, of: number) =>
    documents ? `Found in ${count(documents)} of ${plural(of, "document")}` : "None found";
  const wrapped = `Read from \`value\` in ${plural(withWrappedValues, "document")}`;
  const { withEstimate = 0, pricedOn } = check;
  const source = pricedOn ? `, from tokens at the list prices of ${pricedOn}` : "";
  const estimated = `For ${plural(withEstimate, "document")}${source}`;
  return [
    [
      "Documents",
      `${count(answered)} answered, ${count(broken)} broken, ${count(missing)} missing`,
    ],
    ...factIf("Missing", someNames(missingIds, missing)),
    ...factIf("Read from", someNames(check.choices.folder)),
    ...describeGuess(check, "answers"),
    ...factIf("Values", withWrappedValues ? wrapped : ""),
    [
      "Known keys",
      keys.total
        ? `${percent(keys.known / keys.total)} (the schema knows ${count(keys.known)} of ${count(keys.total)})`
        : "No keys were read",
    ],
    ["Cost", foundIn(check.withCost, answered + broken)],
    ...factIf("Estimated cost", withEstimate ? estimated : ""),
    ["Citations", foundIn(check.withCitations, answered)],
    ["Confidence", foundIn(check.withConfidence, answered)],
  ];
}
