"use client";

import { Problems } from "@/components/submission/problems";
import { Notice } from "@/components/ui/notice";
import type { BenchmarkCheck } from "@/lib/formats/benchmark/check";
import { describeBenchmarkCheck } from "@/lib/formats/benchmark/describe-check";
import { GuessReport } from "./guess-report";
import { PickForm, type PickField, type PickValues } from "./pick-form";

interface Props {
  /** None if the files were refused, which a pick may mend. */
  check: BenchmarkCheck | undefined;
  picks: PickValues;
  onPick(picks: PickValues): void;
}

function fieldsOf(check: BenchmarkCheck | undefined): PickField[] {
  const hasDates = check?.conventions.some(({ topic }) => topic === "dateOrder") ?? true;
  const dateOrder = {
    name: "dateOrder",
    label: "Order of day and month",
    hint: "For dates such as 03/04/2024, where the schema does not say.",
    choices: ["day first", "month first"],
    isClosed: true,
  };
  return [
    {
      name: "truthFiles",
      label: "Folder or file with the ground truth",
      hint: "Such as annotations, or answers.xlsx.",
      choices: check?.choices.folder ?? [],
    },
    {
      name: "truthPath",
      label: "Key or column with the ground truth",
      hint: "Such as review.final. Leave it empty to have it found.",
      choices: check?.choices.answerPath ?? [],
    },
    {
      name: "truthId",
      label: "Key or column that names the document",
      hint: "Such as file_name.",
      choices: check?.choices.idKey ?? [],
    },
    ...(hasDates ? [dateOrder] : []),
  ];
}

/** How a benchmark's ground truth was read, shown before it is stored, and the ways to change it. */
export function TruthCheck({ check, picks, onPick }: Props) {
  const isMissed = !!check && !check.withTruth && check.choices.folder.length > 0;
  return (
    <div className="space-y-3">
      {!!check?.problems.length && (
        <Notice tone="warn">
          <Problems problems={check.problems} />
        </Notice>
      )}
      {check && <GuessReport facts={describeBenchmarkCheck(check)} sample={check.sample} />}
      <PickForm
        fields={fieldsOf(check)}
        picks={picks}
        isNeeded={!check || isMissed}
        onPick={onPick}
      />
    </div>
  );
}
