// How files were read, in the words that the pages use.
import type { BenchmarkCheck } from "../../lib/formats/benchmark/check";
import { describeBenchmarkCheck } from "../../lib/formats/benchmark/describe-check";
import { describeValue, factIf, someNames, type Fact } from "../../lib/formats/guess/describe";
import type { Guess } from "../../lib/formats/guess/guess";
import type { UploadCheck } from "../../lib/formats/predictions/check";
import { describeCheck } from "../../lib/formats/predictions/describe-check";
import type { Problem } from "../../lib/formats/predictions/types";

const MAX_VALUES = 5;

export const aligned = ([name, value]: string[]) => name!.padEnd(18) + value;

/** `flags` are those for the value's place, the id and the folder. */
function guessLines(title: string, facts: Fact[], guess: Guess, flags: string[]): string[] {
  const { sample, choices } = guess;
  const values = (sample?.values ?? [])
    .toSorted((a, b) => Number(!a.readAs) - Number(!b.readAs))
    .slice(0, MAX_VALUES)
    .map((value, at): Fact => [at ? "" : "Values", `${value.field}: ${describeValue(value)}`]);
  const others = [choices.answerPath, choices.idKey, choices.folder].flatMap((names, at) =>
    names.length ? `${flags[at]} ${someNames(names.slice(0, MAX_VALUES), names.length)}` : [],
  );
  const all = [...facts, ...values, ...factIf("You could pick", others.join("; "))];
  return ["", title, ...all.map((fact) => `  ${aligned(fact)}`)];
}

export const answerLines = (check: UploadCheck) =>
  guessLines("How the files were read", describeCheck(check), check, [
    "--answer-path",
    "--id-key",
    "--folder",
  ]);

export const truthLines = (check: Omit<BenchmarkCheck, "problems">) =>
  guessLines("How the ground truth was read", describeBenchmarkCheck(check), check, [
    "--truth-path",
    "--truth-id",
    "--truth-files",
  ]);

export function problemLines(problems: Problem[]): string[] {
  const lines = problems.map(({ file, message }) => `  ${file ? `${file}: ` : ""}${message}`);
  return lines.length ? ["", "Problems", ...lines] : [];
}
