import { inPoints, percent, plural } from "../../display";
import { comparable, SIGNIFICANCE } from "../../stats/ranks";
import type { Evidence, FieldEvidence } from "./evidence";

export const DEFAULT_MAX_DROP = 1;
const MAX_FIELDS = 1000;
const MAX_NAMED = 3;

type GatedField = FieldEvidence & { regressed: boolean };

export interface Gate {
  regressed: boolean;
  /** The verdict in words. */
  finding: string;
  /** In points. */
  maxDrop: number;
  documents: number;
  whole: { before: number; after: number; p: number; regressed: boolean };
  /** All that follows is null where the answers are hidden. */
  lostDocuments: { missing: number; failed: number } | null;
  fixed: number | null;
  broken: number | null;
  /** Those that moved: the regressed first, and then those with the most changed cells. */
  fields: GatedField[] | null;
}

function describeFields(regressed: GatedField[]): string[] {
  const named = regressed
    .slice(0, MAX_NAMED)
    .map(({ field, fall, before, after }) =>
      fall === "wiped"
        ? `The field “${field}” has lost its values.`
        : `The field “${field}” fell from ${percent(before)} to ${percent(after)}.`,
    );
  const more = regressed.length - named.length;
  return more ? [...named, `${plural(more, "more field")} regressed.`] : named;
}

function describeWhole({ before, after }: Evidence, isOverLimit: boolean, regressed: boolean) {
  const size = inPoints(Math.abs(before - after));
  if (size === "0.0") return `Accuracy stays at ${percent(after)}.`;
  const move = `Accuracy ${after > before ? "rose" : "fell"} by ${size} points to ${percent(after)}`;
  if (after > before || regressed) return `${move}.`;
  return `${move}, which ${isOverLimit ? "could be chance" : "is within the limit"}.`;
}

function describeLost({ lost }: Evidence): string[] {
  if (!lost) return ["The answers are hidden, so only the rounded whole is tested."];
  const documents = (amount: number) => `${plural(amount, "document")} that the baseline answered`;
  const { missing, failed } = lost;
  return [
    ...(missing ? [`It leaves out ${documents(missing)}.`] : []),
    ...(failed ? [`It scores zero on ${documents(failed)}.`] : []),
  ];
}

export const exceedsLimit = (drop: number, maxDrop: number) =>
  comparable(drop) > comparable(maxDrop / 100);

/** A run has regressed if the whole or a field fell by more than both `maxDrop` and chance. */
export function verdictOf(evidence: Evidence, maxDrop = DEFAULT_MAX_DROP): Gate {
  const { documents, before, after, p, lost } = evidence;
  const exceeds = (drop: number) => exceedsLimit(drop, maxDrop);
  const isOverLimit = exceeds(before - after);
  const hasLostDocuments = !!lost?.beyondChance && exceeds(lost.cost);
  const wholeRegressed = isOverLimit && (p <= SIGNIFICANCE || hasLostDocuments);

  const fields = evidence.fields
    ?.map((field) => ({ ...field, regressed: !!field.fall && exceeds(field.before - field.after) }))
    .sort((a, b) => +b.regressed - +a.regressed || b.fixed + b.broken - (a.fixed + a.broken));
  const regressedFields = fields?.filter(({ regressed }) => regressed) ?? [];
  const regressed = wholeRegressed || regressedFields.length > 0;
  const total = (way: "fixed" | "broken") =>
    fields?.reduce((cells, field) => cells + field[way], 0) ?? null;
  const passed = isOverLimit ? "No regression is proven." : "No regression was found.";
  const finding = [
    regressed ? "The run has regressed." : passed,
    ...describeFields(regressedFields),
    describeWhole(evidence, isOverLimit, wholeRegressed),
    ...describeLost(evidence),
  ];
  return {
    regressed,
    finding: finding.join(" "),
    maxDrop,
    documents,
    whole: { before, after, p, regressed: wholeRegressed },
    lostDocuments: lost && { missing: lost.missing, failed: lost.failed },
    fixed: total("fixed"),
    broken: total("broken"),
    fields: fields?.slice(0, MAX_FIELDS) ?? null,
  };
}
