import { count, plural } from "../../display";
import type { Convention } from "../../scoring";
import { groupBy } from "../../group-by";
import { describeGuess, factIf, inCode, someNames, type Fact } from "../guess/describe";
import type { BenchmarkCheck } from "./check";

const MAX_FIELDS = 6;

const VALUES = {
  "day first": "Day first",
  "month first": "Month first",
  ",": "A decimal comma",
  ".": "A decimal point",
};

const SOURCES = {
  stated: "as stated",
  description: "as the description says",
  "ground truth": "as the ground truth shows",
  "other date fields": "like the other date fields",
  default: "since nothing shows otherwise",
};

function describeConventions(all: Convention[], topic: Convention["topic"]): string {
  const own = all.filter((each) => each.topic === topic);
  const groups = groupBy(own, ({ value, source }) => `${value} ${source}`);
  const sentences = [...groups.values()].map((group) => {
    const [{ value, source }] = group as [Convention];
    const fields = [...new Set(group.map(({ field }) => field))];
    const example = source === "ground truth" && group.find((each) => each.example)?.example;
    const exception = group.find((each) => each.exception)?.exception;
    return [
      `${VALUES[value]} in ${someNames(fields.slice(0, MAX_FIELDS), fields.length)}, ${SOURCES[source]}`,
      example ? ` (${inCode(example)}).` : ".",
      exception ? ` But ${inCode(exception)} can only be read the other way.` : "",
    ].join("");
  });
  return sentences.join(" ");
}

export function describeBenchmarkCheck(check: Omit<BenchmarkCheck, "problems">): Fact[] {
  const { documents, withTruth, conventions, passedOverFiles } = check;
  return [
    ["Ground truth", `Found for ${count(withTruth)} of ${plural(documents, "document")}`],
    ...describeGuess(check, "ground truth"),
    ...factIf("Files not used", someNames(passedOverFiles.names, passedOverFiles.count)),
    ...factIf("Dates", describeConventions(conventions, "dateOrder")),
    ...factIf("Sums", describeConventions(conventions, "decimalMark")),
  ];
}
