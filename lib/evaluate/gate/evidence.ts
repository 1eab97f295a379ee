import { f1Of } from "../../scoring";
import { findDrops, standardScore } from "../../stats/drops";
import { pairedTest } from "../../stats/paired-test";
import { sum } from "../../stats/sample";
import type { Tally } from "./tally";
import { findWipes } from "./wipes";

/** For each of the two tests of fields, the chance that it names any though nothing changed. */
const FIELD_LEVEL = 0.01;
/** Three documents lost and none regained reach this, which chance does less than 1 time in 20. */
const LOST_DOCUMENTS_Z = 1.7;

export interface FieldEvidence {
  field: string;
  /** F1 over the field's cells. For a wiped field, the share of its values that are right. */
  before: number;
  after: number;
  fixed: number;
  broken: number;
  /** How it fell, if that is more than chance. */
  fall: "wiped" | "dropped" | null;
}

export interface LostDocuments {
  /** Those that the baseline answered, and that the new run leaves out. */
  missing: number;
  /** Those in which the baseline scored, and the new run's attempt scores zero. */
  failed: number;
  beyondChance: boolean;
  /** The net fall in value F1 from the documents that score zero in one run. */
  cost: number;
}

/** How a run differs from its baseline, and which differences are more than chance. */
export interface Evidence {
  documents: number;
  before: number;
  after: number;
  /** Two-sided, as in any comparison. */
  p: number;
  /** These two are null where the answers are hidden. */
  lost: LostDocuments | null;
  fields: FieldEvidence[] | null;
}

type Documents = Tally["documents"];

const dropOf = ({ before, after }: Documents[number]) => before.valueF1 - after.valueF1;

function weighLostDocuments(documents: Documents): LostDocuments {
  const flipped = documents.filter(({ before, after }) => !before.valueF1 !== !after.valueF1);
  const lost = flipped.filter(({ after }) => !after.valueF1);
  const missing = lost.filter(({ after }) => after.status === "missing").length;
  const newlyAttempted = flipped.filter(({ before }) => before.status === "missing").length;
  const z = standardScore(flipped.map((document) => Math.sign(dropOf(document))));
  return {
    missing,
    failed: lost.length - missing,
    // A call may fail by chance, but a document is not left out by chance.
    beyondChance: missing > newlyAttempted || z >= LOST_DOCUMENTS_Z,
    cost: sum(flipped.map(dropOf)) / documents.length,
  };
}

function weighFields(tally: Tally): FieldEvidence[] {
  const fields = [...tally.fields].sort(([a], [b]) => (a < b ? -1 : 1));
  const dropped = findDrops(
    fields.map(([, { drops }]) => drops),
    FIELD_LEVEL,
  );
  const wiped = findWipes(
    fields.map(([field, { holdings }]) => [field, holdings]),
    FIELD_LEVEL,
  );
  return fields.flatMap(([field, { before, after, fixed, broken, drops }], at) => {
    if (!fixed && !broken && !drops.length) return [];
    const isWiped = wiped.has(field);
    // A field that is mostly blank would keep most of its F1 with no value left.
    const scoreOf: (counts: typeof before) => number = isWiped
      ? ({ rightValues, values }) => rightValues / values
      : f1Of;
    const fall = isWiped ? "wiped" : dropped[at] ? "dropped" : null;
    return { field, before: scoreOf(before), after: scoreOf(after), fixed, broken, fall };
  });
}

export function weighEvidence(tally: Tally): Evidence {
  const { documents } = tally;
  const mean = (run: "before" | "after") =>
    sum(documents.map((document) => document[run].valueF1)) / documents.length;
  return {
    documents: documents.length,
    before: mean("before"),
    after: mean("after"),
    p: pairedTest(documents.map(dropOf)),
    lost: weighLostDocuments(documents),
    fields: weighFields(tally),
  };
}
