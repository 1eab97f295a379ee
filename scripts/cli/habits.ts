import type { Example } from "../../lib/mistakes/faults";
import { describeGain, describeHabit, type RunMistakes } from "../../lib/mistakes/habits";
import { MISTAKES } from "../../lib/mistakes/kinds";
import { inPoints } from "../../lib/display";
import { inColumns } from "./columns";

const MAX_HABITS = 3;

const oneLine = (text: string) => text.replace(/\s+/g, " ");

function describeExample({ path, expected, given }: Example): string {
  return `${path}: ${expected ?? "(nothing)"} → ${given ?? "(nothing)"}`;
}

/** The costliest habits, each with an example and the points at stake. */
export function habitLines({ habits }: RunMistakes): string[] {
  return habits.slice(0, MAX_HABITS).flatMap((habit) => {
    const { kind, gain, example } = habit;
    const more =
      kind === "no-answer"
        ? "--attempted scores only the documents that it answers."
        : `For example, in ${example.document}, ${describeExample(example)}`;
    const lead = `Habit: ${describeHabit(habit)} At stake: ${describeGain(gain)}.`;
    return [oneLine(lead), `  ${oneLine(more)}`, ""];
  });
}

export function kindLines({ kinds }: RunMistakes): string[] {
  const rows = kinds.map(({ kind, cells, gain }) => [
    `${MISTAKES[kind].label} (${kind})`,
    String(cells),
    inPoints(gain),
  ]);
  return rows.length ? ["", ...inColumns([["Kinds of mistake", "Cells", "Points"], ...rows])] : [];
}
