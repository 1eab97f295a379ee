import { count, percent, plural } from "../../display";
import type { UploadCheck } from "./check";

/** The check's facts as labelled sentences, the same on the submit page and in the terminal. */
export function describeCheck(check: UploadCheck): [label: string, text: string][] {
  const { answered, broken, missing, keys, withWrappedValues } = check;
  const foundIn = (documents: number, of: number) =>
    documents ? `Found in ${count(documents)} of ${plural(of, "document")}` : "None found";
  const formats = check.formats.map(
    ({ format, place, documents }) =>
      `${format}${place && `, with answers read from \`${place}\``} in ${plural(documents, "document")}`,
  );
  if (withWrappedValues)
    formats.push(`values read from \`value\` in ${plural(withWrappedValues, "document")}`);
  return [
    ["Format", formats.join("; ")],
    [
      "Documents",
      `${count(answered)} answered, ${count(broken)} broken, ${count(missing)} missing`,
    ],
    [
      "Known keys",
      keys.total
        ? `${percent(keys.known / keys.total)} (the schema knows ${count(keys.known)} of ${count(keys.total)})`
        : "No keys were read",
    ],
    ["Cost", foundIn(check.withCost, answered + broken)],
    ["Citations", foundIn(check.withCitations, answered)],
    ["Confidence", foundIn(check.withConfidence, answered)],
  ];
}
