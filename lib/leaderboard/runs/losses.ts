import { f1Of, type FieldTotals } from "../../scoring";
import type { ResultDetail } from "../../store/formats";

/** One thing that costs a run accuracy. No faulty cell belongs to two of them. */
export interface Loss {
  kind: "unattempted" | "late" | "failed" | "short list" | "long list" | "field";
  /** The field, the list or the cause of failure. */
  name: string;
  /** What the accuracy would gain if this alone were right, as a fraction. */
  gain: number;
  documents: number;
  /** The document in which it costs most. */
  worstIn: string;
  wrong: number;
  omitted: number;
  hallucinated: number;
}

type Faults = Pick<Loss, "kind" | "name" | "wrong" | "omitted" | "hallucinated">;

const NO_CELLS = { wrong: 0, omitted: 0, hallucinated: 0 };
const keyOf = ({ kind, name }: Pick<Loss, "kind" | "name">) => `${kind} ${name}`;

/**
 * What is left out of a list that is too short, or added to one that is too long, is one fault of
 * the list, and not one of each of its fields.
 */
function faultsIn({ diagnosis: { fields, lists } }: ResultDetail): Faults[] {
  const found = new Map<string, Faults>();
  const add = (
    totals: FieldTotals,
    verdict: keyof typeof NO_CELLS,
    kind: Loss["kind"],
    name: string,
  ) => {
    if (!totals[verdict]) return;
    const key = keyOf({ kind, name });
    if (!found.has(key)) found.set(key, { kind, name, ...NO_CELLS });
    found.get(key)![verdict] += totals[verdict];
  };
  for (const totals of fields) {
    // Lists come in the schema's order, so the outermost is found first.
    const around = lists.filter(({ field }) => totals.field.startsWith(`${field}[]`));
    const short = around.find(({ expected, predicted }) => predicted < expected);
    const long = around.find(({ expected, predicted }) => predicted > expected);
    add(totals, "wrong", "field", totals.field);
    add(totals, "omitted", short ? "short list" : "field", (short ?? totals).field);
    add(totals, "hallucinated", long ? "long list" : "field", (long ?? totals).field);
  }
  return [...found.values()];
}

function lossesIn(result: ResultDetail): (Faults & { gain: number })[] {
  const { status, failure, cells, valueF1 } = result;
  if (status !== "scored") {
    const kind = status === "missing" ? "unattempted" : status === "late" ? "late" : "failed";
    return [{ kind, name: failure?.cause ?? "", ...NO_CELLS, gain: 1 - valueF1 }];
  }
  return faultsIn(result).map((faults) => {
    const mended = f1Of({
      correct: cells.correct + faults.wrong + faults.omitted,
      expected: cells.expected,
      predicted: cells.predicted + faults.omitted - faults.hallucinated,
    });
    return { ...faults, gain: mended - valueF1 };
  });
}

/** What costs a run its accuracy on some documents, the costliest first. */
export function lossesOf(results: ResultDetail[]): Loss[] {
  const losses = new Map<string, Loss>();
  const worstGains = new Map<string, number>();
  for (const result of results) {
    for (const part of lossesIn(result)) {
      const key = keyOf(part);
      const loss = losses.get(key) ?? { ...part, ...NO_CELLS, gain: 0, documents: 0, worstIn: "" };
      loss.gain += part.gain / results.length;
      loss.documents++;
      loss.wrong += part.wrong;
      loss.omitted += part.omitted;
      loss.hallucinated += part.hallucinated;
      if (part.gain > (worstGains.get(key) ?? -1)) {
        worstGains.set(key, part.gain);
        loss.worstIn = result.id;
      }
      losses.set(key, loss);
    }
  }
  return [...losses.values()].filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
}
